# The functions that programs in Python call. ../mod.rs explains the markers.

import bisect
import itertools
import math
from typing import List

# == floor_div; call //


# == floor_mod; call %


# == power; call **


# == abs


# == min


# == max


# == gcd; call math.gcd; imports math


# == lcm; imports math
def lcm(a: int, b: int) -> int:
    return abs(a * b) // math.gcd(a, b) if a else 0


# == isqrt; call math.isqrt; imports math


# == ilog
def ilog(base: int, x: int) -> int:
    count = 0
    while x >= base:
        x //= base
        count += 1
    return count


# == valuation
def valuation(base: int, x: int) -> int:
    count = 0
    while x % base == 0:
        x //= base
        count += 1
    return count


# == odd_part
def odd_part(x: int) -> int:
    return x // (x & -x)


# == popcount
def popcount(x: int) -> int:
    return bin(x).count("1")


# == is_square; imports math
def is_square(x: int) -> bool:
    return x >= 0 and math.isqrt(x) ** 2 == x


# == is_power
def is_power(base: int, x: int) -> bool:
    while x > 1 and x % base == 0:
        x //= base
    return x == 1


# == is_fibonacci
def is_fibonacci(x: int) -> bool:
    previous, current = 1, 1
    while current < x:
        previous, current = current, previous + current
    return current == x


# == least_zeckendorf
def least_zeckendorf(x: int) -> int:
    previous, term = 1, 1
    while previous + term <= x:
        previous, term = term, previous + term
    while term != x:
        if term < x:
            x -= term
        previous, term = term - previous, previous
    return term


# == is_prime; imports math
def is_prime(x: int) -> bool:
    return x >= 2 and all(x % d for d in range(2, math.isqrt(x) + 1))


# == is_large_prime; uses odd_part
def is_large_prime(x: int) -> bool:
    if x < 2:
        return False
    # The Miller-Rabin test is certain below 2^64 with these bases.
    for base in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37):
        if x % base == 0:
            return x == base
        exponent = odd_part(x - 1)
        y = pow(base, exponent, x)
        while exponent != x - 1 and y not in (1, x - 1):
            y = y * y % x
            exponent *= 2
        if y != x - 1 and exponent % 2 == 0:
            return False
    return True


# == divisors; imports math, typing.List
def divisors(x: int) -> List[int]:
    small = [d for d in range(1, math.isqrt(x) + 1) if x % d == 0]
    return small + [x // d for d in reversed(small) if d * d != x]


# == prime_factors; imports typing.List
def prime_factors(x: int) -> List[int]:
    found = []
    p = 2
    while p * p <= x:
        if x % p == 0:
            found.append(p)
            while x % p == 0:
                x //= p
        p += 1
    if x > 1:
        found.append(x)
    return found


# == spf; imports math
def spf(x: int) -> int:
    return next((p for p in range(2, math.isqrt(x) + 1) if x % p == 0), x)


# == lpf; uses prime_factors
def lpf(x: int) -> int:
    return prime_factors(x)[-1]


# == omega; uses prime_factors
def omega(x: int) -> int:
    return len(prime_factors(x))


# == big_omega; uses valuation, prime_factors
def big_omega(x: int) -> int:
    return sum(valuation(p, x) for p in prime_factors(x))


# == tau; uses valuation, prime_factors; imports math
def tau(x: int) -> int:
    return math.prod(valuation(p, x) + 1 for p in prime_factors(x))


# == phi; uses prime_factors
def phi(x: int) -> int:
    count = x
    for p in prime_factors(x):
        count -= count // p
    return count


# == sigma; uses divisors
def sigma(x: int) -> int:
    return sum(divisors(x))


# == sieve; imports itertools, math, typing.List
sieve_primes: List[int] = []
sieve_limit = 1


def sieve(x: int) -> None:
    global sieve_limit
    sieve_limit = max(x, min(2 * sieve_limit, 10**8))
    prime = bytearray(2) + b"\1" * (sieve_limit - 1)
    for p in range(2, math.isqrt(sieve_limit) + 1):
        if prime[p]:
            prime[p * p :: p] = bytes(sieve_limit // p - p + 1)
    sieve_primes[:] = itertools.compress(itertools.count(), prime)


# == prime_pi; uses sieve; imports bisect
def prime_pi(x: int) -> int:
    if x > sieve_limit:
        sieve(x)
    return bisect.bisect_right(sieve_primes, x)


# == primes; uses prime_pi; imports typing.List
def primes(x: int) -> List[int]:
    return sieve_primes[: prime_pi(x)]


# == factorial; call math.factorial; imports math


# == comb; call math.comb; imports math


# == digits; imports typing.List
def digits(x: int, base: int) -> List[int]:
    found = []
    while x >= base:
        found.append(x % base)
        x //= base
    found.append(x)
    return found[::-1]


# == powers; imports typing.List
def powers(base: int, x: int) -> List[int]:
    found = []
    p = 1
    while p <= x:
        found.append(p)
        p *= base
    return found


# == fibonacci; imports typing.List
def fibonacci(x: int) -> List[int]:
    found = []
    previous, current = 1, 1
    while current <= x:
        found.append(current)
        previous, current = current, previous + current
    return found


# == submasks; imports typing.List
def submasks(x: int) -> List[int]:
    found = [0]
    while found[-1] != x:
        found.append((found[-1] - x) & x)
    return found
