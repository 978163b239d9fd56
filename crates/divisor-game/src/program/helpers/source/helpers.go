// The functions that programs in Go call. ../mod.rs explains the markers.

package helpers

import (
	"math"
	"math/big"
	"math/bits"
	"sort"
)

// == floor_div; call floorDiv

func floorDiv(a, b int64) int64 {
	if a%b != 0 && (a < 0) != (b < 0) {
		return a/b - 1
	}
	return a / b
}

// == floor_mod; call floorMod

func floorMod(a, b int64) int64 {
	rest := a % b
	if rest != 0 && (rest < 0) != (b < 0) {
		return rest + b
	}
	return rest
}

// == power

func power(base, exponent int64) int64 {
	if exponent == 0 {
		return 1
	}
	half := power(base, exponent/2)
	if exponent%2 == 0 {
		return half * half
	}
	return half * half * base
}

// == abs

func abs(x int64) int64 {
	if x < 0 {
		return -x
	}
	return x
}

// == min

func min(a, b int64) int64 {
	if a < b {
		return a
	}
	return b
}

// == max

func max(a, b int64) int64 {
	if a > b {
		return a
	}
	return b
}

// == gcd; uses abs

func gcd(a, b int64) int64 {
	for b != 0 {
		rest := a % b
		a = b
		b = rest
	}
	return abs(a)
}

// == lcm; uses abs, gcd

func lcm(a, b int64) int64 {
	if a == 0 {
		return 0
	}
	return abs(a / gcd(a, b) * b)
}

// == isqrt; imports math

func isqrt(x int64) int64 {
	// Rounding can leave the root one too large.
	root := int64(math.Sqrt(float64(x)))
	if root*root > x {
		return root - 1
	}
	return root
}

// == ilog

func ilog(base, x int64) int64 {
	count := int64(0)
	for x >= base {
		x /= base
		count++
	}
	return count
}

// == valuation

func valuation(base, x int64) int64 {
	count := int64(0)
	for x%base == 0 {
		x /= base
		count++
	}
	return count
}

// == odd_part; call oddPart

func oddPart(x int64) int64 {
	for x%2 == 0 {
		x /= 2
	}
	return x
}

// == popcount; imports math/bits

func popcount(x int64) int64 {
	return int64(bits.OnesCount64(uint64(x)))
}

// == is_square; call isSquare; uses isqrt

func isSquare(x int64) bool {
	if x < 0 {
		return false
	}
	root := isqrt(x)
	return root*root == x
}

// == is_power; call isPower

func isPower(base, x int64) bool {
	for x > 1 && x%base == 0 {
		x /= base
	}
	return x == 1
}

// == is_fibonacci; call isFibonacci

func isFibonacci(x int64) bool {
	previous := int64(1)
	current := int64(1)
	for current < x && previous <= x-current {
		current += previous
		previous = current - previous
	}
	return current == x
}

// == least_zeckendorf; call leastZeckendorf

func leastZeckendorf(x int64) int64 {
	previous := int64(1)
	term := int64(1)
	for previous <= x-term {
		term += previous
		previous = term - previous
	}
	for term != x {
		if term < x {
			x -= term
		}
		previous = term - previous
		term -= previous
	}
	return term
}

// == is_prime; call isPrime

func isPrime(x int64) bool {
	for d := int64(2); d*d <= x; d++ {
		if x%d == 0 {
			return false
		}
	}
	return x >= 2
}

// == is_large_prime; call isLargePrime; imports math/big

func isLargePrime(x int64) bool {
	// This test is certain below 2^64.
	return big.NewInt(x).ProbablyPrime(0)
}

// == divisors; imports sort

func divisors(x int64) []int64 {
	var found []int64
	for d := int64(1); d*d <= x; d++ {
		if x%d == 0 {
			found = append(found, d)
			if d*d != x {
				found = append(found, x/d)
			}
		}
	}
	sort.Slice(found, func(i, j int) bool { return found[i] < found[j] })
	return found
}

// == prime_factors; call primeFactors

func primeFactors(x int64) []int64 {
	var found []int64
	for p := int64(2); p*p <= x; p++ {
		if x%p == 0 {
			found = append(found, p)
			for x%p == 0 {
				x /= p
			}
		}
	}
	if x > 1 {
		found = append(found, x)
	}
	return found
}

// == spf

func spf(x int64) int64 {
	for p := int64(2); p*p <= x; p++ {
		if x%p == 0 {
			return p
		}
	}
	return x
}

// == lpf

func lpf(x int64) int64 {
	for p := int64(2); p*p <= x; p++ {
		for x > p && x%p == 0 {
			x /= p
		}
	}
	return x
}

// == omega; uses prime_factors

func omega(x int64) int64 {
	return int64(len(primeFactors(x)))
}

// == big_omega; call bigOmega; uses valuation, prime_factors

func bigOmega(x int64) int64 {
	count := int64(0)
	for _, p := range primeFactors(x) {
		count += valuation(p, x)
	}
	return count
}

// == tau; uses valuation, prime_factors

func tau(x int64) int64 {
	count := int64(1)
	for _, p := range primeFactors(x) {
		count *= valuation(p, x) + 1
	}
	return count
}

// == phi; uses prime_factors

func phi(x int64) int64 {
	count := x
	for _, p := range primeFactors(x) {
		count -= count / p
	}
	return count
}

// == sigma; uses divisors

func sigma(x int64) int64 {
	total := int64(0)
	for _, d := range divisors(x) {
		total += d
	}
	return total
}

// == sieve; uses min, max

var sievePrimes []int64
var sieveLimit int64 = 1

func sieve(x int64) {
	sieveLimit = max(x, min(2*sieveLimit, 100_000_000))
	sievePrimes = nil
	composite := make([]bool, sieveLimit+1)
	for p := int64(2); p <= sieveLimit; p++ {
		if !composite[p] {
			sievePrimes = append(sievePrimes, p)
			for multiple := p * p; multiple <= sieveLimit; multiple += p {
				composite[multiple] = true
			}
		}
	}
}

// == prime_pi; call primePi; uses sieve; imports sort

func primePi(x int64) int64 {
	if x > sieveLimit {
		sieve(x)
	}
	return int64(sort.Search(len(sievePrimes), func(i int) bool { return sievePrimes[i] > x }))
}

// == primes; uses prime_pi

func primes(x int64) []int64 {
	count := primePi(x)
	return sievePrimes[:count:count]
}

// == factorial

func factorial(x int64) int64 {
	product := int64(1)
	for i := int64(2); i <= x; i++ {
		product *= i
	}
	return product
}

// == comb; uses min, gcd

func comb(x, k int64) int64 {
	if k > x {
		return 0
	}
	k = min(k, x-k)
	ways := int64(1)
	for i := int64(1); i <= k; i++ {
		// Dividing first keeps the product within the result.
		common := gcd(ways, i)
		ways = (ways / common) * ((x - k + i) / (i / common))
	}
	return ways
}

// == digits; uses ilog

func digits(x, base int64) []int64 {
	found := make([]int64, ilog(base, x)+1)
	for i := len(found) - 1; i >= 0; i-- {
		found[i] = x % base
		x /= base
	}
	return found
}

// == powers

func powers(base, x int64) []int64 {
	var found []int64
	for p := int64(1); p <= x; p *= base {
		found = append(found, p)
		if p > x/base {
			break
		}
	}
	return found
}

// == fibonacci

func fibonacci(x int64) []int64 {
	var found []int64
	previous := int64(1)
	current := int64(1)
	for current <= x {
		found = append(found, current)
		if previous > x-current {
			break
		}
		current += previous
		previous = current - previous
	}
	return found
}

// == submasks

func submasks(x int64) []int64 {
	var found []int64
	for s := int64(0); s != x; s = (s - x) & x {
		found = append(found, s)
	}
	found = append(found, x)
	return found
}
