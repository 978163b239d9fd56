// The functions that programs in Rust call. ../mod.rs explains the markers.

// == floor_div
fn floor_div(a: i64, b: i64) -> i64 {
    if a % b != 0 && (a < 0) != (b < 0) {
        return a / b - 1;
    }
    a / b
}

// == floor_mod
fn floor_mod(a: i64, b: i64) -> i64 {
    let rest = a % b;
    if rest != 0 && (rest < 0) != (b < 0) {
        return rest + b;
    }
    rest
}

// == power
fn power(base: i64, exponent: i64) -> i64 {
    if exponent == 0 {
        return 1;
    }
    let half = power(base, exponent / 2);
    if exponent % 2 == 0 {
        return half * half;
    }
    half * half * base
}

// == abs; call i64::abs

// == min; call i64::min

// == max; call i64::max

// == gcd
fn gcd(mut a: i64, mut b: i64) -> i64 {
    while b != 0 {
        let rest = a % b;
        a = b;
        b = rest;
    }
    i64::abs(a)
}

// == lcm; uses gcd
fn lcm(a: i64, b: i64) -> i64 {
    if a == 0 {
        return 0;
    }
    i64::abs(a / gcd(a, b) * b)
}

// == isqrt
fn isqrt(x: i64) -> i64 {
    // Rounding can leave the root one too large.
    let root = (x as f64).sqrt() as i64;
    if root * root > x {
        return root - 1;
    }
    root
}

// == ilog
fn ilog(base: i64, mut x: i64) -> i64 {
    let mut count = 0;
    while x >= base {
        x /= base;
        count += 1;
    }
    count
}

// == valuation
fn valuation(base: i64, mut x: i64) -> i64 {
    let mut count = 0;
    while x % base == 0 {
        x /= base;
        count += 1;
    }
    count
}

// == odd_part
fn odd_part(mut x: i64) -> i64 {
    while x % 2 == 0 {
        x /= 2;
    }
    x
}

// == popcount
fn popcount(x: i64) -> i64 {
    i64::from(x.count_ones())
}

// == is_square; uses isqrt
fn is_square(x: i64) -> bool {
    if x < 0 {
        return false;
    }
    let root = isqrt(x);
    root * root == x
}

// == is_power
fn is_power(base: i64, mut x: i64) -> bool {
    while x > 1 && x % base == 0 {
        x /= base;
    }
    x == 1
}

// == is_fibonacci
fn is_fibonacci(x: i64) -> bool {
    let mut previous = 1;
    let mut current = 1;
    while current < x && previous <= x - current {
        current += previous;
        previous = current - previous;
    }
    current == x
}

// == least_zeckendorf
fn least_zeckendorf(mut x: i64) -> i64 {
    let mut previous = 1;
    let mut term = 1;
    while previous <= x - term {
        term += previous;
        previous = term - previous;
    }
    while term != x {
        if term < x {
            x -= term;
        }
        previous = term - previous;
        term -= previous;
    }
    term
}

// == is_prime
fn is_prime(x: i64) -> bool {
    let mut d = 2;
    while d * d <= x {
        if x % d == 0 {
            return false;
        }
        d += 1;
    }
    x >= 2
}

// == mod_mul
fn mod_mul(a: i64, b: i64, modulus: i64) -> i64 {
    (i128::from(a) * i128::from(b) % i128::from(modulus)) as i64
}

// == mod_pow; uses mod_mul
fn mod_pow(mut base: i64, mut exponent: i64, modulus: i64) -> i64 {
    let mut result = 1;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result = mod_mul(result, base, modulus);
        }
        base = mod_mul(base, base, modulus);
        exponent /= 2;
    }
    result
}

// == is_large_prime; uses odd_part, mod_mul, mod_pow
fn is_large_prime(x: i64) -> bool {
    if x < 2 {
        return false;
    }
    // The Miller-Rabin test is certain below 2^64 with these bases.
    for base in [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37] {
        if x % base == 0 {
            return x == base;
        }
        let mut exponent = odd_part(x - 1);
        let mut y = mod_pow(base, exponent, x);
        while exponent != x - 1 && y != 1 && y != x - 1 {
            y = mod_mul(y, y, x);
            exponent *= 2;
        }
        if y != x - 1 && exponent % 2 == 0 {
            return false;
        }
    }
    true
}

// == divisors
fn divisors(x: i64) -> Vec<i64> {
    let mut found = Vec::new();
    let mut d = 1;
    while d * d <= x {
        if x % d == 0 {
            found.push(d);
            if d * d != x {
                found.push(x / d);
            }
        }
        d += 1;
    }
    found.sort_unstable();
    found
}

// == prime_factors
fn prime_factors(mut x: i64) -> Vec<i64> {
    let mut found = Vec::new();
    let mut p = 2;
    while p * p <= x {
        if x % p == 0 {
            found.push(p);
            while x % p == 0 {
                x /= p;
            }
        }
        p += 1;
    }
    if x > 1 {
        found.push(x);
    }
    found
}

// == spf
fn spf(x: i64) -> i64 {
    let mut p = 2;
    while p * p <= x {
        if x % p == 0 {
            return p;
        }
        p += 1;
    }
    x
}

// == lpf
fn lpf(mut x: i64) -> i64 {
    let mut p = 2;
    while p * p <= x {
        while x > p && x % p == 0 {
            x /= p;
        }
        p += 1;
    }
    x
}

// == omega; uses prime_factors
fn omega(x: i64) -> i64 {
    prime_factors(x).len() as i64
}

// == big_omega; uses valuation, prime_factors
fn big_omega(x: i64) -> i64 {
    let mut count = 0;
    for p in prime_factors(x) {
        count += valuation(p, x);
    }
    count
}

// == tau; uses valuation, prime_factors
fn tau(x: i64) -> i64 {
    let mut count = 1;
    for p in prime_factors(x) {
        count *= valuation(p, x) + 1;
    }
    count
}

// == phi; uses prime_factors
fn phi(x: i64) -> i64 {
    let mut count = x;
    for p in prime_factors(x) {
        count -= count / p;
    }
    count
}

// == sigma; uses divisors
fn sigma(x: i64) -> i64 {
    let mut total = 0;
    for d in divisors(x) {
        total += d;
    }
    total
}

// == sieve
static SIEVE_PRIMES: std::sync::Mutex<Vec<i64>> = std::sync::Mutex::new(Vec::new());

/// The primes in rising order, to at least x.
fn sieve(x: i64) -> std::sync::MutexGuard<'static, Vec<i64>> {
    let mut found = SIEVE_PRIMES.lock().unwrap();
    let largest = found.last().copied().unwrap_or(1);
    if largest < x {
        // Below 2^32, each prime is within 400 of the next.
        let limit = (x + 400).max(i64::min(2 * largest, 100_000_400)) as usize;
        let mut composite = vec![false; limit + 1];
        found.clear();
        for p in 2..=limit {
            if !composite[p] {
                found.push(p as i64);
                for multiple in (p.saturating_mul(p)..=limit).step_by(p) {
                    composite[multiple] = true;
                }
            }
        }
    }
    found
}

// == prime_pi; uses sieve
fn prime_pi(x: i64) -> i64 {
    sieve(x).partition_point(|&p| p <= x) as i64
}

// == primes; uses sieve
fn primes(x: i64) -> Vec<i64> {
    sieve(x).iter().copied().take_while(|&p| p <= x).collect()
}

// == factorial
fn factorial(x: i64) -> i64 {
    let mut product = 1;
    for i in 2..=x {
        product *= i;
    }
    product
}

// == comb; uses gcd
fn comb(x: i64, mut k: i64) -> i64 {
    if k > x {
        return 0;
    }
    k = i64::min(k, x - k);
    let mut ways = 1;
    for i in 1..=k {
        // Dividing first keeps the product within the result.
        let common = gcd(ways, i);
        ways = (ways / common) * ((x - k + i) / (i / common));
    }
    ways
}

// == digits
fn digits(mut x: i64, base: i64) -> Vec<i64> {
    let mut found = Vec::new();
    while x >= base {
        found.push(x % base);
        x /= base;
    }
    found.push(x);
    found.reverse();
    found
}

// == powers
fn powers(base: i64, x: i64) -> Vec<i64> {
    let mut found = Vec::new();
    let mut p = 1;
    while p <= x {
        found.push(p);
        if p > x / base {
            break;
        }
        p *= base;
    }
    found
}

// == fibonacci
fn fibonacci(x: i64) -> Vec<i64> {
    let mut found = Vec::new();
    let mut previous = 1;
    let mut current = 1;
    while current <= x {
        found.push(current);
        if previous > x - current {
            break;
        }
        current += previous;
        previous = current - previous;
    }
    found
}

// == submasks
fn submasks(x: i64) -> Vec<i64> {
    let mut found = Vec::new();
    let mut s = 0;
    while s != x {
        found.push(s);
        s = (s - x) & x;
    }
    found.push(x);
    found
}
