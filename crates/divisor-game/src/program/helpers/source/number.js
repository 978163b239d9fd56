// The functions that programs in JavaScript with Number call. ../mod.rs explains the markers.

// == floor_div; call floorDiv
/** @type {(a: number, b: number) => number} */
function floorDiv(a, b) {
  return Math.floor(a / b);
}

// == floor_mod; call floorMod
/** @type {(a: number, b: number) => number} */
function floorMod(a, b) {
  const rest = a % b;
  if (rest !== 0 && (rest < 0) !== (b < 0)) {
    return rest + b;
  }
  return rest;
}

// == power; call **

// == abs; call Math.abs

// == min; call Math.min

// == max; call Math.max

// == gcd
/** @type {(a: number, b: number) => number} */
function gcd(a, b) {
  while (b !== 0) {
    const rest = a % b;
    a = b;
    b = rest;
  }
  return Math.abs(a);
}

// == lcm; uses gcd
/** @type {(a: number, b: number) => number} */
function lcm(a, b) {
  if (a === 0) {
    return 0;
  }
  return Math.abs(a / gcd(a, b) * b);
}

// == isqrt
/** @type {(x: number) => number} */
function isqrt(x) {
  // Rounding can leave the root one too large.
  const root = Math.floor(Math.sqrt(x));
  if (root * root > x) {
    return root - 1;
  }
  return root;
}

// == ilog
/** @type {(base: number, x: number) => number} */
function ilog(base, x) {
  let count = 0;
  while (x >= base) {
    x = Math.floor(x / base);
    count++;
  }
  return count;
}

// == valuation
/** @type {(base: number, x: number) => number} */
function valuation(base, x) {
  let count = 0;
  while (x % base === 0) {
    x /= base;
    count++;
  }
  return count;
}

// == odd_part; call oddPart
/** @type {(x: number) => number} */
function oddPart(x) {
  while (x % 2 === 0) {
    x /= 2;
  }
  return x;
}

// == popcount
/** @type {(x: number) => number} */
function popcount(x) {
  return x.toString(2).replaceAll("0", "").length;
}

// == is_square; call isSquare; uses isqrt
/** @type {(x: number) => boolean} */
function isSquare(x) {
  if (x < 0) {
    return false;
  }
  const root = isqrt(x);
  return root * root === x;
}

// == is_power; call isPower
/** @type {(base: number, x: number) => boolean} */
function isPower(base, x) {
  while (x > 1 && x % base === 0) {
    x /= base;
  }
  return x === 1;
}

// == is_fibonacci; call isFibonacci
/** @type {(x: number) => boolean} */
function isFibonacci(x) {
  let previous = 1;
  let current = 1;
  while (current < x && previous <= x - current) {
    current += previous;
    previous = current - previous;
  }
  return current === x;
}

// == least_zeckendorf; call leastZeckendorf
/** @type {(x: number) => number} */
function leastZeckendorf(x) {
  let previous = 1;
  let term = 1;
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
/** @type {(x: number) => boolean} */
function isPrime(x) {
  for (let d = 2; d * d <= x; d++) {
    if (x % d === 0) {
      return false;
    }
  }
  return x >= 2;
}

// == mod_mul; call modMul
/** @type {(a: number, b: number, modulus: number) => number} */
function modMul(a, b, modulus) {
  return Number((BigInt(a) * BigInt(b)) % BigInt(modulus));
}

// == mod_pow; call modPow; uses mod_mul
/** @type {(base: number, exponent: number, modulus: number) => number} */
function modPow(base, exponent, modulus) {
  let result = 1;
  while (exponent > 0) {
    if (exponent % 2 === 1) {
      result = modMul(result, base, modulus);
    }
    base = modMul(base, base, modulus);
    exponent = Math.floor(exponent / 2);
  }
  return result;
}

// == is_large_prime; call isLargePrime; uses odd_part, mod_mul, mod_pow
/** @type {(x: number) => boolean} */
function isLargePrime(x) {
  if (x < 2) {
    return false;
  }
  // The Miller-Rabin test is certain below 2^64 with these bases.
  for (const base of [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]) {
    if (x % base === 0) {
      return x === base;
    }
    let exponent = oddPart(x - 1);
    let y = modPow(base, exponent, x);
    while (exponent !== x - 1 && y !== 1 && y !== x - 1) {
      y = modMul(y, y, x);
      exponent *= 2;
    }
    if (y !== x - 1 && exponent % 2 === 0) {
      return false;
    }
  }
  return true;
}

// == divisors
/** @type {(x: number) => number[]} */
function divisors(x) {
  const found = [];
  for (let d = 1; d * d <= x; d++) {
    if (x % d === 0) {
      found.push(d);
      if (d * d !== x) {
        found.push(x / d);
      }
    }
  }
  return found.sort((a, b) => a - b);
}

// == prime_factors; call primeFactors
/** @type {(x: number) => number[]} */
function primeFactors(x) {
  const found = [];
  for (let p = 2; p * p <= x; p++) {
    if (x % p === 0) {
      found.push(p);
      while (x % p === 0) {
        x /= p;
      }
    }
  }
  if (x > 1) {
    found.push(x);
  }
  return found;
}

// == spf
/** @type {(x: number) => number} */
function spf(x) {
  for (let p = 2; p * p <= x; p++) {
    if (x % p === 0) {
      return p;
    }
  }
  return x;
}

// == lpf
/** @type {(x: number) => number} */
function lpf(x) {
  for (let p = 2; p * p <= x; p++) {
    while (x > p && x % p === 0) {
      x /= p;
    }
  }
  return x;
}

// == omega; uses prime_factors
/** @type {(x: number) => number} */
function omega(x) {
  return primeFactors(x).length;
}

// == big_omega; call bigOmega; uses valuation, prime_factors
/** @type {(x: number) => number} */
function bigOmega(x) {
  let count = 0;
  for (const p of primeFactors(x)) {
    count += valuation(p, x);
  }
  return count;
}

// == tau; uses valuation, prime_factors
/** @type {(x: number) => number} */
function tau(x) {
  let count = 1;
  for (const p of primeFactors(x)) {
    count *= valuation(p, x) + 1;
  }
  return count;
}

// == phi; uses prime_factors
/** @type {(x: number) => number} */
function phi(x) {
  let count = x;
  for (const p of primeFactors(x)) {
    count -= count / p;
  }
  return count;
}

// == sigma; uses divisors
/** @type {(x: number) => number} */
function sigma(x) {
  let total = 0;
  for (const d of divisors(x)) {
    total += d;
  }
  return total;
}

// == sieve
/** @type {number[]} */
let sievePrimes = [];
let sieveLimit = 1;

/** @type {(x: number) => void} */
function sieve(x) {
  sieveLimit = Math.max(x, Math.min(2 * sieveLimit, 1e8));
  sievePrimes = [];
  const composite = new Uint8Array(sieveLimit + 1);
  for (let p = 2; p <= sieveLimit; p++) {
    if (!composite[p]) {
      sievePrimes.push(p);
      for (let multiple = p * p; multiple <= sieveLimit; multiple += p) {
        composite[multiple] = 1;
      }
    }
  }
}

// == prime_pi; call primePi; uses sieve
/** @type {(x: number) => number} */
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
  return low;
}

// == primes; uses prime_pi
/** @type {(x: number) => number[]} */
function primes(x) {
  const count = primePi(x);
  return sievePrimes.slice(0, count);
}

// == factorial
/** @type {(x: number) => number} */
function factorial(x) {
  let product = 1;
  for (let i = 2; i <= x; i++) {
    product *= i;
  }
  return product;
}

// == comb; uses gcd
/** @type {(x: number, k: number) => number} */
function comb(x, k) {
  if (k > x) {
    return 0;
  }
  k = Math.min(k, x - k);
  let ways = 1;
  for (let i = 1; i <= k; i++) {
    // Dividing first keeps the product within the result.
    const common = gcd(ways, i);
    ways = (ways / common) * ((x - k + i) / (i / common));
  }
  return ways;
}

// == digits
/** @type {(x: number, base: number) => number[]} */
function digits(x, base) {
  const found = [];
  while (x >= base) {
    found.push(x % base);
    x = Math.floor(x / base);
  }
  found.push(x);
  return found.reverse();
}

// == powers
/** @type {(base: number, x: number) => number[]} */
function powers(base, x) {
  const found = [];
  for (let p = 1; p <= x; p *= base) {
    found.push(p);
  }
  return found;
}

// == fibonacci
/** @type {(x: number) => number[]} */
function fibonacci(x) {
  const found = [];
  let previous = 1;
  let current = 1;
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
/** @type {(x: number) => number[]} */
function submasks(x) {
  // The bit operators would cut x to 32 bits.
  let found = [0];
  for (let bit = 1; bit <= x; bit *= 2) {
    if (Math.floor(x / bit) % 2 === 1) {
      found = found.concat(found.map((s) => s + bit));
    }
  }
  return found;
}
