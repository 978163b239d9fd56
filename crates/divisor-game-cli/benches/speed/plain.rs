//! The baselines: one plain loop for each game, as one would write it for a contest.

use std::io::{BufRead, BufWriter, Write};

/// The Grundy values of the heaps up to `last`, where `options` offers the value of each move from a heap.
pub(crate) fn grundy(last: usize, mut options: impl FnMut(usize, &[u16], &mut Offers)) -> Vec<u16> {
    let mut values = vec![0; last + 1];
    let mut offers = Offers::new();
    for heap in 1..=last {
        offers.turn += 1;
        options(heap, &values, &mut offers);
        values[heap] = offers.mex();
    }
    values
}

/// As `grundy`, for the pairs of numbers up to `last`.
fn pair_grundy(last: usize, options: impl Fn(usize, usize, &Pairs, &mut Offers)) -> Vec<u16> {
    let side = last + 1;
    let mut pairs = Pairs {
        side,
        values: vec![0; side * side],
    };
    let mut offers = Offers::new();
    for a in 0..side {
        for b in 0..side {
            offers.turn += 1;
            options(a, b, &pairs, &mut offers);
            pairs.values[a * side + b] = offers.mex();
        }
    }
    pairs.values
}

struct Pairs {
    side: usize,
    values: Vec<u16>,
}

impl Pairs {
    fn at(&self, a: usize, b: usize) -> u16 {
        self.values[a * self.side + b]
    }
}

/// Each position has a turn of its own, so that nothing needs clearing between two of them.
pub(crate) struct Offers {
    turn: u32,
    offered_at: Box<[u32; 1 << 16]>,
}

impl Offers {
    fn new() -> Self {
        Self {
            turn: 0,
            offered_at: Box::new([0; 1 << 16]),
        }
    }

    pub(crate) fn add(&mut self, value: u16) {
        self.offered_at[usize::from(value)] = self.turn;
    }

    fn mex(&self) -> u16 {
        self.offered_at
            .iter()
            .position(|&at| at != self.turn)
            .unwrap() as u16
    }
}

/// As `grundy`, for values below 64, which fit the bits of one word.
pub(crate) fn small_grundy(last: usize, mut options: impl FnMut(usize, &[u8]) -> u64) -> Vec<u8> {
    let mut values = vec![0; last + 1];
    for heap in 1..=last {
        values[heap] = options(heap, &values).trailing_ones() as u8;
    }
    values
}

/// A prime factor of each composite number, and 0 for a prime.
pub(crate) fn factor_table(last: usize) -> Vec<u16> {
    let mut factors = vec![0; last + 1];
    for prime in 2..=last.isqrt() {
        if factors[prime] == 0 {
            (prime * prime..=last)
                .step_by(prime)
                .for_each(|multiple| factors[multiple] = prime as u16);
        }
    }
    factors
}

/// The divisors other than 1 and the heap.
#[inline(always)]
pub(crate) fn inner_divisors<'d>(
    heap: usize,
    factors: &[u16],
    divisors: &'d mut Vec<u32>,
) -> &'d [u32] {
    let mut rest = heap as u32;
    divisors.clear();
    divisors.push(1);
    while rest > 1 {
        let prime = Some(u32::from(factors[rest as usize]))
            .filter(|&factor| factor != 0)
            .unwrap_or(rest);
        let known = divisors.len();
        while rest.is_multiple_of(prime) {
            rest /= prime;
            (0..known).for_each(|_| divisors.push(divisors[divisors.len() - known] * prime));
        }
    }
    divisors.get(1..divisors.len() - 1).unwrap_or_default()
}

/// The values reached through each divisor other than 1 and the heap.
fn through_divisors(
    last: usize,
    reached: impl Fn(usize, usize, &[u8]) -> u64,
    always: fn(usize, &[u8]) -> u64,
) -> Vec<u8> {
    let (factors, mut divisors) = (factor_table(last), Vec::<u32>::new());
    small_grundy(last, |heap, values| {
        let inner = inner_divisors(heap, &factors, &mut divisors);
        inner.iter().fold(always(heap, values), |seen, &divisor| {
            seen | reached(heap, divisor as usize, values)
        })
    })
}

pub(crate) fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

pub(crate) fn total<T: Into<u64>>(values: Vec<T>) -> u64 {
    values.into_iter().map(Into::into).sum()
}

/// The sum of the values of the positions up to `last`.
pub(crate) fn sum_of_values(work: &str, last: usize) -> u64 {
    match work {
        "subtract a divisor" => total(through_divisors(
            last,
            |n, d, values| 1 << values[n - d],
            |_, _| 0,
        )),
        "divide by a divisor" => total(through_divisors(
            last,
            |_, d, values| 1 << values[d],
            |n, values| u64::from(n > 1) << values[n - 1],
        )),
        "a divisor or up to 100" => {
            let (factors, mut divisors) = (factor_table(last), Vec::new());
            total(grundy(last, |n, values, offers| {
                for &divisor in inner_divisors(n, &factors, &mut divisors) {
                    offers.add(values[n - divisor as usize]);
                }
                values[n.saturating_sub(100)..n]
                    .iter()
                    .for_each(|&value| offers.add(value));
            }))
        }
        "subtract a prime" => {
            let factors = factor_table(last);
            let primes: Vec<usize> = (2..=last).filter(|&number| factors[number] == 0).collect();
            total(small_grundy(last, |n, values| {
                primes
                    .iter()
                    .take_while(|&&prime| prime <= n)
                    .fold(0, |seen, prime| seen | 1 << values[n - prime])
            }))
        }
        "subtract a square" => total(grundy(last, |n, values, offers| {
            (1..=n.isqrt()).for_each(|root| offers.add(values[n - root * root]))
        })),
        "take up to a third" => total(grundy(last, |n, values, offers| {
            values[n - n / 3..n]
                .iter()
                .for_each(|&value| offers.add(value))
        })),
        "Grundy's game" => total(grundy(last, |n, values, offers| {
            (1..n.div_ceil(2)).for_each(|part| offers.add(values[part] ^ values[n - part]));
        })),
        "Officers" => total(grundy(last, |n, values, offers| {
            (0..n.div_ceil(2))
                .filter(|_| n > 1)
                .for_each(|part| offers.add(values[part] ^ values[n - 1 - part]));
        })),
        "a gcd filter" => total(grundy(last, |n, values, offers| {
            (1..n)
                .filter(|&left| gcd(n as u32, left as u32) > 1)
                .for_each(|left| offers.add(values[left]));
        })),
        "digits" => total(small_grundy(last, |n, values| {
            let shifted = std::iter::successors(Some(n as u32), |rest| Some(rest / 10))
                .take_while(|&rest| rest > 0);
            let digits = shifted
                .map(|rest| rest as usize % 10)
                .filter(|&digit| digit > 0);
            digits.fold(1 << values[n / 2], |seen, digit| {
                seen | 1 << values[n - digit]
            })
        })),
        "who wins subtract a square" => {
            let mut wins = vec![false; last + 1];
            (1..=last).for_each(|n| wins[n] = (1..=n.isqrt()).any(|root| !wins[n - root * root]));
            total(wins)
        }
        "box: Wythoff's game" => total(pair_grundy(last, |a, b, pairs, offers| {
            (0..a).for_each(|left| offers.add(pairs.at(left, b)));
            (0..b).for_each(|left| offers.add(pairs.at(a, left)));
            (1..a.min(b) + 1).for_each(|taken| offers.add(pairs.at(a - taken, b - taken)));
        })),
        "box: cut a rectangle" => total(pair_grundy(last, |a, b, pairs, offers| {
            (2..a / 2 + 1).for_each(|part| offers.add(pairs.at(part, b) ^ pairs.at(a - part, b)));
            (2..b / 2 + 1).for_each(|part| offers.add(pairs.at(a, part) ^ pairs.at(a, b - part)));
        })),
        "box: four fixed steps" => total(pair_grundy(last, |a, b, pairs, offers| {
            for (from_a, from_b) in [(1, 0), (0, 2), (2, 1), (1, 3)] {
                if a >= from_a && b >= from_b {
                    offers.add(pairs.at(a - from_a, b - from_b));
                }
            }
        })),
        _ => panic!("there is no plain loop for {work}"),
    }
}

/// The Divisor Game, for each line of the input.
pub(crate) fn answer_lines() {
    let (mut input, mut output) = (
        std::io::stdin().lock(),
        BufWriter::new(std::io::stdout().lock()),
    );
    let mut line = String::new();
    while input.read_line(&mut line).unwrap() > 0 {
        let heap: u64 = line.trim().parse().unwrap();
        writeln!(output, "{}", heap > 0 && heap.is_multiple_of(2)).unwrap();
        line.clear();
    }
}
