// The functions that programs in JavaScript with BigInt call. ../mod.rs explains the markers.

// == floor_div; call floorDiv
/** @type {(a: bigint, b: bigint) => bigint} */
function floorDiv(a, b) {
  if (a % b !== 0n && (a < 0n) !== (b < 0n)) {
    return a / b - 1n;
  }
  return a / b;
}

// == floor_mod; call floorMod
/** @type {(a: bigint, b: bigint) => bigint} */
function floorMod(a, b) {
  const rest = a % b;
  if (rest !== 0n && (rest < 0n) !== (b < 0n)) {
    return rest + b;
  }
  return rest;
}

// == power; call **

// == abs
/** @type {(x: bigint) => bigint} */
function abs(x) {
  if (x < 0n) {
    return -x;
  }
  return x;
}

// == min
/** @type {(a: bigint, b: bigint) => bigint} */
function min(a, b) {
  if (a < b) {
    return a;
  }
  return b;
}

// == max
/** @type {(a: bigint, b: bigint) => bigint} */
function max(a, b) {
  if (a > b) {
    return a;
  }
  return b;
}

// == gcd; uses abs
/** @type {(a: bigint, b: bigint) => bigint} */
function gcd(a, b) {
  while (b !== 0n) {
    const rest = a % b;
    a = b;
    b = rest;
  }
  return abs(a);
}

// == lcm; uses abs, gcd
/** @type {(a: bigint, b: bigint) => bigint} */
function lcm(a, b) {
  if (a === 0n) {
    return 0n;
  }
  return abs(a / gcd(a, b) * b);
}

// == isqrt
/** @type {(x: bigint) => bigint} */
function isqrt(x) {
  let root = 1n << BigInt(2 * x.toString(16).length);
  while (root * root > x) {
    root = (root + x / root) / 2n;
  }
  return root;
}

// == ilog
/** @type {(base: bigint, x: bigint) => bigint} */
function ilog(base, x) {
  let count = 0n;
  while (x >= base) {
    x /= base;
    count++;
  }
  return count;
}

// == valuation
/** @type {(base: bigint, x: bigint) => bigint} */
function valuation(base, x) {
  let count = 0n;
  while (x % base === 0n) {
    x /= base;
    count++;
  }
  return count;
}

// == odd_part; call oddPart
/** @type {(x: bigint) => bigint} */
function oddPart(x) {
  while (x % 2n === 0n) {
    x /= 2n;
  }
  return x;
}

// == popcount
/** @type {(x: bigint) => bigint} */
function popcount(x) {
  return BigInt(x.toString(2).replaceAll("0", "").length);
}

// == is_square; call isSquare; uses isqrt
/** @type {(x: bigint) => boolean} */
function isSquare(x) {
  if (x < 0n) {
    return false;
  }
  const root = isqrt(x);
  return root * root === x;
}

// == is_power; call isPower
/** @type {(base: bigint, x: bigint) => boolean} */
function isPower(base, x) {
  while (x > 1n && x % base === 0n) {
    x /= base;
  }
  return x === 1n;
}

// == is_fibonacci; call isFibonacci
/** @type {(x: bigint) => boolean} */
function isFibonacci(x) {
  let previous = 1n;
  let current = 1n;
  while (current < x && previous <= x - current) {
    current += previous;
    previous = current - previous;
  }
  return current === x;
}

// == least_zeckendorf; call leastZeckendorf
/** @type {(x: bigint) => bigint} */
function leastZeckendorf(x) {
  let previous = 1n;
  let term = 1n;
  while (previous <= x - term) {
    term += previous;
    previous = term - previous;
  }
  while (term !== x) {
    if (term < x) {
      x -= term;
    }
    previous = term - previous;
    term -= previous;
  }
  return term;
}

// == is_prime; call isPrime
/** @type {(x: bigint) => boolean} */
function isPrime(x) {
  for (let d = 2n; d * d <= x; d++) {
    if (x % d === 0n) {
      return false;
    }
  }
  return x >= 2n;
}

// == mod_mul; call modMul
/** @type {(a: bigint, b: bigint, modulus: bigint) => bigint} */
function modMul(a, b, modulus) {
  return (a * b) % modulus;
}

// == mod_pow; call modPow; uses mod_mul
/** @type {(base: bigint, exponent: bigint, modulus: bigint) => bigint} */
function modPow(base, exponent, modulus) {
  let result = 1n;
  while (exponent > 0n) {
    if (exponent % 2n === 1n) {
      result = modMul(result, base, modulus);
    }
    base = modMul(base, base, modulus);
    exponent /= 2n;
  }
  return result;
}

// == is_large_prime; call isLargePrime; uses odd_part, mod_mul, mod_pow
/** @type {(x: bigint) => boolean} */
function isLargePrime(x) {
  if (x < 2n) {
    return false;
  }
  // The Miller-Rabin test is certain below 2^64 with these bases.
  for (const base of [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n, 29n, 31n, 37n]) {
    if (x % base === 0n) {
      return x === base;
    }
    let exponent = oddPart(x - 1n);
    let y = modPow(base, exponent, x);
    while (exponent !== x - 1n && y !== 1n && y !== x - 1n) {
      y = modMul(y, y, x);
      exponent *= 2n;
    }
    if (y !== x - 1n && exponent % 2n === 0n) {
      return false;
    }
  }
  return true;
}

// == divisors
/** @type {(x: bigint) => bigint[]} */
function divisors(x) {
  const found = [];
  for (let d = 1n; d * d <= x; d++) {
    if (x % d === 0n) {
      found.push(d);
      if (d * d !== x) {
        found.push(x / d);
      }
    }
  }
  return found.sort((a, b) => Number(a - b));
}

// == prime_factors; call primeFactors
/** @type {(x: bigint) => bigint[]} */
function primeFactors(x) {
  const found = [];
  for (let p = 2n; p * p <= x; p++) {
    if (x % p === 0n) {
      found.push(p);
      while (x % p === 0n) {
        x /= p;
      }
    }
  }
  if (x > 1n) {
    found.push(x);
  }
  return found;
}

// == spf
/** @type {(x: bigint) => bigint} */
function spf(x) {
  for (let p = 2n; p * p <= x; p++) {
    if (x % p === 0n) {
      return p;
    }
  }
  return x;
}

// == lpf
/** @type {(x: bigint) => bigint} */
function lpf(x) {
  for (let p = 2n; p * p <= x; p++) {
    while (x > p && x % p === 0n) {
      x /= p;
    }
  }
  return x;
}

// == omega; uses prime_factors
/** @type {(x: bigint) => bigint} */
function omega(x) {
  return BigInt(primeFactors(x).length);
}

// == big_omega; call bigOmega; uses valuation, prime_factors
/** @type {(x: bigint) => bigint} */
function bigOmega(x) {
  let count = 0n;
  for (const p of primeFactors(x)) {
    count += valuation(p, x);
  }
  return count;
}

// == tau; uses valuation, prime_factors
/** @type {(x: bigint) => bigint} */
function tau(x) {
  let count = 1n;
  for (const p of primeFactors(x)) {
    count *= valuation(p, x) + 1n;
  }
  return count;
}

// == phi; uses prime_factors
/** @type {(x: bigint) => bigint} */
function phi(x) {
  let count = x;
  for (const p of primeFactors(x)) {
    count -= count / p;
  }
  return count;
}

// == sigma; uses divisors
/** @type {(x: bigint) => bigint} */
function sigma(x) {
  let total = 0n;
  for (const d of divisors(x)) {
    total += d;
  }
  return total;
}

// == sieve
/** @type {bigint[]} */
let sievePrimes = [];
let sieveLimit = 1;

/** @type {(x: bigint) => void} */
function sieve(x) {
  sieveLimit = Math.max(Number(x), Math.min(2 * sieveLimit, 1e8));
  sievePrimes = [];
  const composite = new Uint8Array(sieveLimit + 1);
  for (let p = 2; p <= sieveLimit; p++) {
    if (!composite[p]) {
      sievePrimes.push(BigInt(p));
      for (let multiple = p * p; multiple <= sieveLimit; multiple += p) {
        composite[multiple] = 1;
      }
    }
  }
}

// == prime_pi; call primePi; uses sieve
/** @type {(x: bigint) => bigint} */
function primePi(x) {
  if (x > sieveLimit) {
    sieve(x);
  }
  let low = 0;
  let high = sievePrimes.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sievePrimes[middle] <= x) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return BigInt(low);
}

// == primes; uses prime_pi
/** @type {(x: bigint) => bigint[]} */
function primes(x) {
  const count = Number(primePi(x));
  return sievePrimes.slice(0, count);
}

// == factorial
/** @type {(x: bigint) => bigint} */
function factorial(x) {
  let product = 1n;
  for (let i = 2n; i <= x; i++) {
    product *= i;
  }
  return product;
}

// == comb; uses min, gcd
/** @type {(x: bigint, k: bigint) => bigint} */
function comb(x, k) {
  if (k > x) {
    return 0n;
  }
  k = min(k, x - k);
  let ways = 1n;
  for (let i = 1n; i <= k; i++) {
    // Dividing first keeps the product within the result.
    const common = gcd(ways, i);
    ways = (ways / common) * ((x - k + i) / (i / common));
  }
  return ways;
}

// == digits
/** @type {(x: bigint, base: bigint) => bigint[]} */
function digits(x, base) {
  const found = [];
  while (x >= base) {
    found.push(x % base);
    x /= base;
  }
  found.push(x);
  return found.reverse();
}

// == powers
/** @type {(base: bigint, x: bigint) => bigint[]} */
function powers(base, x) {
  const found = [];
  for (let p = 1n; p <= x; p *= base) {
    found.push(p);
  }
  return found;
}

// == fibonacci
/** @type {(x: bigint) => bigint[]} */
function fibonacci(x) {
  const found = [];
  let previous = 1n;
  let current = 1n;
  while (current <= x) {
    found.push(current);
    if (previous > x - current) {
      break;
    }
    current += previous;
    previous = current - previous;
  }
  return found;
}

// == submasks
/** @type {(x: bigint) => bigint[]} */
function submasks(x) {
  const found = [];
  for (let s = 0n; s !== x; s = (s - x) & x) {
    found.push(s);
  }
  found.push(x);
  return found;
}
