// The functions that programs in Java call. ../mod.rs explains the markers.

import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.LongStream;

class Helpers {
    // == floor_div; call Math.floorDiv

    // == floor_mod; call floorMod
    static long floorMod(long a, long b) {
        // With an int for b, the library would give an int, which overflows sooner.
        return Math.floorMod(a, b);
    }

    // == power
    static long power(long base, long exponent) {
        if (exponent == 0) {
            return 1;
        }
        long half = power(base, exponent / 2);
        if (exponent % 2 == 0) {
            return half * half;
        }
        return half * half * base;
    }

    // == abs; call Math.abs

    // == min; call Long.min

    // == max; call Long.max

    // == gcd
    static long gcd(long a, long b) {
        while (b != 0) {
            long rest = a % b;
            a = b;
            b = rest;
        }
        return Math.abs(a);
    }

    // == lcm; uses gcd
    static long lcm(long a, long b) {
        if (a == 0) {
            return 0;
        }
        return Math.abs(a / gcd(a, b) * b);
    }

    // == isqrt
    static long isqrt(long x) {
        // Rounding can leave the root one too large.
        long root = (long) Math.sqrt(x);
        if (root * root > x) {
            return root - 1;
        }
        return root;
    }

    // == ilog
    static long ilog(long base, long x) {
        long count = 0;
        while (x >= base) {
            x /= base;
            count++;
        }
        return count;
    }

    // == valuation
    static long valuation(long base, long x) {
        long count = 0;
        while (x % base == 0) {
            x /= base;
            count++;
        }
        return count;
    }

    // == odd_part; call oddPart
    static long oddPart(long x) {
        while (x % 2 == 0) {
            x /= 2;
        }
        return x;
    }

    // == popcount
    static long popcount(long x) {
        return Long.bitCount(x);
    }

    // == is_square; call isSquare; uses isqrt
    static boolean isSquare(long x) {
        if (x < 0) {
            return false;
        }
        long root = isqrt(x);
        return root * root == x;
    }

    // == is_power; call isPower
    static boolean isPower(long base, long x) {
        while (x > 1 && x % base == 0) {
            x /= base;
        }
        return x == 1;
    }

    // == is_fibonacci; call isFibonacci
    static boolean isFibonacci(long x) {
        long previous = 1;
        long current = 1;
        while (current < x && previous <= x - current) {
            current += previous;
            previous = current - previous;
        }
        return current == x;
    }

    // == least_zeckendorf; call leastZeckendorf
    static long leastZeckendorf(long x) {
        long previous = 1;
        long term = 1;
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

    // == is_prime; call isPrime
    static boolean isPrime(long x) {
        for (long d = 2; d * d <= x; d++) {
            if (x % d == 0) {
                return false;
            }
        }
        return x >= 2;
    }

    // == mod_mul; call modMul; imports java.math.BigInteger
    static long modMul(long a, long b, long modulus) {
        BigInteger product = BigInteger.valueOf(a).multiply(BigInteger.valueOf(b));
        return product.mod(BigInteger.valueOf(modulus)).longValue();
    }

    // == mod_pow; call modPow; uses mod_mul
    static long modPow(long base, long exponent, long modulus) {
        long result = 1;
        while (exponent > 0) {
            if (exponent % 2 == 1) {
                result = modMul(result, base, modulus);
            }
            base = modMul(base, base, modulus);
            exponent /= 2;
        }
        return result;
    }

    // == is_large_prime; call isLargePrime; uses odd_part, mod_mul, mod_pow
    static boolean isLargePrime(long x) {
        if (x < 2) {
            return false;
        }
        // The Miller-Rabin test is certain below 2^64 with these bases.
        for (long base : new long[] {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
            if (x % base == 0) {
                return x == base;
            }
            long exponent = oddPart(x - 1);
            long y = modPow(base, exponent, x);
            while (exponent != x - 1 && y != 1 && y != x - 1) {
                y = modMul(y, y, x);
                exponent *= 2;
            }
            if (y != x - 1 && exponent % 2 == 0) {
                return false;
            }
        }
        return true;
    }

    // == divisors; imports java.util.stream.LongStream
    static long[] divisors(long x) {
        LongStream.Builder found = LongStream.builder();
        for (long d = 1; d * d <= x; d++) {
            if (x % d == 0) {
                found.add(d);
                if (d * d != x) {
                    found.add(x / d);
                }
            }
        }
        return found.build().sorted().toArray();
    }

    // == prime_factors; call primeFactors; imports java.util.stream.LongStream
    static long[] primeFactors(long x) {
        LongStream.Builder found = LongStream.builder();
        for (long p = 2; p * p <= x; p++) {
            if (x % p == 0) {
                found.add(p);
                while (x % p == 0) {
                    x /= p;
                }
            }
        }
        if (x > 1) {
            found.add(x);
        }
        return found.build().toArray();
    }

    // == spf
    static long spf(long x) {
        for (long p = 2; p * p <= x; p++) {
            if (x % p == 0) {
                return p;
            }
        }
        return x;
    }

    // == lpf
    static long lpf(long x) {
        for (long p = 2; p * p <= x; p++) {
            while (x > p && x % p == 0) {
                x /= p;
            }
        }
        return x;
    }

    // == omega; uses prime_factors
    static long omega(long x) {
        return primeFactors(x).length;
    }

    // == big_omega; call bigOmega; uses valuation, prime_factors
    static long bigOmega(long x) {
        long count = 0;
        for (long p : primeFactors(x)) {
            count += valuation(p, x);
        }
        return count;
    }

    // == tau; uses valuation, prime_factors
    static long tau(long x) {
        long count = 1;
        for (long p : primeFactors(x)) {
            count *= valuation(p, x) + 1;
        }
        return count;
    }

    // == phi; uses prime_factors
    static long phi(long x) {
        long count = x;
        for (long p : primeFactors(x)) {
            count -= count / p;
        }
        return count;
    }

    // == sigma; uses divisors
    static long sigma(long x) {
        long total = 0;
        for (long d : divisors(x)) {
            total += d;
        }
        return total;
    }

    // == sieve; imports java.util.BitSet, java.util.stream.LongStream
    static long[] sievePrimes = {};
    static long sieveLimit = 1;

    static void sieve(long x) {
        sieveLimit = Math.max(x, Math.min(2 * sieveLimit, 100_000_000));
        LongStream.Builder found = LongStream.builder();
        BitSet composite = new BitSet();
        for (int p = 2; p <= sieveLimit; p = composite.nextClearBit(p + 1)) {
            found.add(p);
            for (long multiple = (long) p * p; multiple <= sieveLimit; multiple += p) {
                composite.set((int) multiple);
            }
        }
        sievePrimes = found.build().toArray();
    }

    // == prime_pi; call primePi; uses sieve; imports java.util.Arrays
    static long primePi(long x) {
        if (x > sieveLimit) {
            sieve(x);
        }
        int place = Arrays.binarySearch(sievePrimes, x);
        return place >= 0 ? place + 1 : -place - 1;
    }

    // == primes; uses prime_pi; imports java.util.Arrays
    static long[] primes(long x) {
        int count = (int) primePi(x);
        return Arrays.copyOf(sievePrimes, count);
    }

    // == factorial
    static long factorial(long x) {
        long product = 1;
        for (long i = 2; i <= x; i++) {
            product *= i;
        }
        return product;
    }

    // == comb; uses gcd
    static long comb(long x, long k) {
        if (k > x) {
            return 0;
        }
        k = Long.min(k, x - k);
        long ways = 1;
        for (long i = 1; i <= k; i++) {
            // Dividing first keeps the product within the result.
            long common = gcd(ways, i);
            ways = (ways / common) * ((x - k + i) / (i / common));
        }
        return ways;
    }

    // == digits; uses ilog
    static long[] digits(long x, long base) {
        long[] found = new long[(int) ilog(base, x) + 1];
        for (int i = found.length - 1; i >= 0; i--) {
            found[i] = x % base;
            x /= base;
        }
        return found;
    }

    // == powers; imports java.util.stream.LongStream
    static long[] powers(long base, long x) {
        LongStream.Builder found = LongStream.builder();
        for (long p = 1; p <= x; p *= base) {
            found.add(p);
            if (p > x / base) {
                break;
            }
        }
        return found.build().toArray();
    }

    // == fibonacci; imports java.util.stream.LongStream
    static long[] fibonacci(long x) {
        LongStream.Builder found = LongStream.builder();
        long previous = 1;
        long current = 1;
        while (current <= x) {
            found.add(current);
            if (previous > x - current) {
                break;
            }
            current += previous;
            previous = current - previous;
        }
        return found.build().toArray();
    }

    // == submasks; imports java.util.stream.LongStream
    static long[] submasks(long x) {
        LongStream.Builder found = LongStream.builder();
        for (long s = 0; s != x; s = (s - x) & x) {
            found.add(s);
        }
        found.add(x);
        return found.build().toArray();
    }

    // == end
}
