// The functions that programs in C++ call. ../mod.rs explains the markers.

#include <algorithm>
#include <bitset>
#include <cmath>
#include <cstdlib>
#include <initializer_list>
#include <numeric>
#include <vector>

// == floor_div
long long floor_div(long long a, long long b) {
    if (a % b != 0 && (a < 0) != (b < 0)) {
        return a / b - 1;
    }
    return a / b;
}

// == floor_mod
long long floor_mod(long long a, long long b) {
    long long rest = a % b;
    if (rest != 0 && (rest < 0) != (b < 0)) {
        return rest + b;
    }
    return rest;
}

// == power
long long power(long long base, long long exponent) {
    if (exponent == 0) {
        return 1;
    }
    long long half = power(base, exponent / 2);
    if (exponent % 2 == 0) {
        return half * half;
    }
    return half * half * base;
}

// == abs; call std::llabs; imports cstdlib

// == min; call std::min<long long>; imports algorithm

// == max; call std::max<long long>; imports algorithm

// == gcd; call std::gcd<long long>; imports numeric

// == lcm; call std::lcm<long long>; imports numeric

// == isqrt; imports cmath
long long isqrt(long long x) {
    // Rounding can leave the root one too large.
    long long root = static_cast<long long>(std::sqrt(x));
    if (root * root > x) {
        return root - 1;
    }
    return root;
}

// == ilog
long long ilog(long long base, long long x) {
    long long count = 0;
    while (x >= base) {
        x /= base;
        count++;
    }
    return count;
}

// == valuation
long long valuation(long long base, long long x) {
    long long count = 0;
    while (x % base == 0) {
        x /= base;
        count++;
    }
    return count;
}

// == odd_part
long long odd_part(long long x) {
    while (x % 2 == 0) {
        x /= 2;
    }
    return x;
}

// == popcount; imports bitset
long long popcount(long long x) {
    return static_cast<long long>(std::bitset<64>(x).count());
}

// == is_square; uses isqrt
bool is_square(long long x) {
    if (x < 0) {
        return false;
    }
    long long root = isqrt(x);
    return root * root == x;
}

// == is_power
bool is_power(long long base, long long x) {
    while (x > 1 && x % base == 0) {
        x /= base;
    }
    return x == 1;
}

// == is_fibonacci
bool is_fibonacci(long long x) {
    long long previous = 1;
    long long current = 1;
    while (current < x && previous <= x - current) {
        current += previous;
        previous = current - previous;
    }
    return current == x;
}

// == least_zeckendorf
long long least_zeckendorf(long long x) {
    long long previous = 1;
    long long term = 1;
    while (previous <= x - term) {
        term += previous;
        previous = term - previous;
    }
    while (term != x) {
        if (term < x) {
            x -= term;
        }
        previous = term - previous;
        term -= previous;
    }
    return term;
}

// == is_prime
bool is_prime(long long x) {
    for (long long d = 2; d * d <= x; d++) {
        if (x % d == 0) {
            return false;
        }
    }
    return x >= 2;
}

// == mod_mul
long long mod_mul(long long a, long long b, long long modulus) {
    return static_cast<long long>(static_cast<__int128>(a) * b % modulus);
}

// == mod_pow; uses mod_mul
long long mod_pow(long long base, long long exponent, long long modulus) {
    long long result = 1;
    while (exponent > 0) {
        if (exponent % 2 == 1) {
            result = mod_mul(result, base, modulus);
        }
        base = mod_mul(base, base, modulus);
        exponent /= 2;
    }
    return result;
}

// == is_large_prime; uses odd_part, mod_mul, mod_pow; imports initializer_list
bool is_large_prime(long long x) {
    if (x < 2) {
        return false;
    }
    // The Miller-Rabin test is certain below 2^64 with these bases.
    for (long long base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
        if (x % base == 0) {
            return x == base;
        }
        long long exponent = odd_part(x - 1);
        long long y = mod_pow(base, exponent, x);
        while (exponent != x - 1 && y != 1 && y != x - 1) {
            y = mod_mul(y, y, x);
            exponent *= 2;
        }
        if (y != x - 1 && exponent % 2 == 0) {
            return false;
        }
    }
    return true;
}

// == divisors; imports algorithm, vector
std::vector<long long> divisors(long long x) {
    std::vector<long long> found;
    for (long long d = 1; d * d <= x; d++) {
        if (x % d == 0) {
            found.push_back(d);
            if (d * d != x) {
                found.push_back(x / d);
            }
        }
    }
    std::sort(found.begin(), found.end());
    return found;
}

// == prime_factors; imports vector
std::vector<long long> prime_factors(long long x) {
    std::vector<long long> found;
    for (long long p = 2; p * p <= x; p++) {
        if (x % p == 0) {
            found.push_back(p);
            while (x % p == 0) {
                x /= p;
            }
        }
    }
    if (x > 1) {
        found.push_back(x);
    }
    return found;
}

// == spf
long long spf(long long x) {
    for (long long p = 2; p * p <= x; p++) {
        if (x % p == 0) {
            return p;
        }
    }
    return x;
}

// == lpf
long long lpf(long long x) {
    for (long long p = 2; p * p <= x; p++) {
        while (x > p && x % p == 0) {
            x /= p;
        }
    }
    return x;
}

// == omega; uses prime_factors
long long omega(long long x) {
    return static_cast<long long>(prime_factors(x).size());
}

// == big_omega; uses valuation, prime_factors
long long big_omega(long long x) {
    long long count = 0;
    for (long long p : prime_factors(x)) {
        count += valuation(p, x);
    }
    return count;
}

// == tau; uses valuation, prime_factors
long long tau(long long x) {
    long long count = 1;
    for (long long p : prime_factors(x)) {
        count *= valuation(p, x) + 1;
    }
    return count;
}

// == phi; uses prime_factors
long long phi(long long x) {
    long long count = x;
    for (long long p : prime_factors(x)) {
        count -= count / p;
    }
    return count;
}

// == sigma; uses divisors
long long sigma(long long x) {
    long long total = 0;
    for (long long d : divisors(x)) {
        total += d;
    }
    return total;
}

// == sieve; imports algorithm, vector
std::vector<long long> sieve_primes;
long long sieve_limit = 1;

void sieve(long long x) {
    sieve_limit = std::max(x, std::min(2 * sieve_limit, 100000000LL));
    sieve_primes.clear();
    std::vector<bool> composite(sieve_limit + 1);
    for (long long p = 2; p <= sieve_limit; p++) {
        if (!composite[p]) {
            sieve_primes.push_back(p);
            for (long long multiple = p * p; multiple <= sieve_limit; multiple += p) {
                composite[multiple] = true;
            }
        }
    }
}

// == prime_pi; uses sieve; imports algorithm
long long prime_pi(long long x) {
    if (x > sieve_limit) {
        sieve(x);
    }
    return std::upper_bound(sieve_primes.begin(), sieve_primes.end(), x) - sieve_primes.begin();
}

// == primes; uses prime_pi; imports vector
std::vector<long long> primes(long long x) {
    long long count = prime_pi(x);
    return std::vector<long long>(sieve_primes.begin(), sieve_primes.begin() + count);
}

// == factorial
long long factorial(long long x) {
    long long product = 1;
    for (long long i = 2; i <= x; i++) {
        product *= i;
    }
    return product;
}

// == comb; imports algorithm, numeric
long long comb(long long x, long long k) {
    if (k > x) {
        return 0;
    }
    k = std::min<long long>(k, x - k);
    long long ways = 1;
    for (long long i = 1; i <= k; i++) {
        // Dividing first keeps the product within the result.
        long long common = std::gcd<long long>(ways, i);
        ways = (ways / common) * ((x - k + i) / (i / common));
    }
    return ways;
}

// == digits; imports algorithm, vector
std::vector<long long> digits(long long x, long long base) {
    std::vector<long long> found;
    while (x >= base) {
        found.push_back(x % base);
        x /= base;
    }
    found.push_back(x);
    std::reverse(found.begin(), found.end());
    return found;
}

// == powers; imports vector
std::vector<long long> powers(long long base, long long x) {
    std::vector<long long> found;
    for (long long p = 1; p <= x; p *= base) {
        found.push_back(p);
        if (p > x / base) {
            break;
        }
    }
    return found;
}

// == fibonacci; imports vector
std::vector<long long> fibonacci(long long x) {
    std::vector<long long> found;
    long long previous = 1;
    long long current = 1;
    while (current <= x) {
        found.push_back(current);
        if (previous > x - current) {
            break;
        }
        current += previous;
        previous = current - previous;
    }
    return found;
}

// == submasks; imports vector
std::vector<long long> submasks(long long x) {
    std::vector<long long> found;
    for (long long s = 0; s != x; s = (s - x) & x) {
        found.push_back(s);
    }
    found.push_back(x);
    return found;
}
