//! Rules that have no technique of their own, and tables of remoteness, each beside its plain loop.
//! Most of the rules come from contests.

use crate::plain::{factor_table, gcd, grundy, inner_divisors, small_grundy, total};

pub(crate) struct Work {
    pub(crate) name: &'static str,
    pub(crate) rule: &'static str,
    /// What the table holds, as `--of` names it.
    pub(crate) quantity: &'static str,
    pub(crate) last: usize,
    /// The sum of the values up to its argument, or for remoteness, the value of that last heap.
    pub(crate) plain: fn(usize) -> u64,
}

pub(crate) const WORKS: [Work; 18] = [
    Work {
        name: "unshaped: take a coprime amount",
        rule: "n - k for k in range(1, n + 1) if gcd(n, k) == 1",
        quantity: "grundy",
        last: 8_000,
        plain: coprime_amounts,
    },
    Work {
        name: "unshaped: take 1 or a prime power",
        rule: "n - 1; n - q for p in primes(n) for q in powers(p, n) if q > 1",
        quantity: "grundy",
        last: 100_000,
        plain: prime_powers,
    },
    Work {
        name: "unshaped: divide by 2 to 6",
        rule: "n // d for d in range(2, 7)",
        quantity: "grundy",
        last: 50_000_000,
        plain: small_quotients,
    },
    Work {
        name: "unshaped: leave between two roots",
        rule: "y for y in range(0, isqrt(n) + 1) if y < n and y ** 4 >= n",
        quantity: "grundy",
        last: 1_000_000,
        plain: between_roots,
    },
    Work {
        name: "unshaped: take the largest or least digit",
        rule: "n - max(digits(n)); n - min(d for d in digits(n) if d > 0)",
        quantity: "grundy",
        last: 20_000_000,
        plain: extreme_digits,
    },
    Work {
        name: "unshaped: take the digit sum or 1",
        rule: "n - 1; n - sum(digits(n))",
        quantity: "grundy",
        last: 20_000_000,
        plain: digit_sum,
    },
    Work {
        name: "unshaped: clear one bit",
        rule: "n - q for q in powers(2, n) if n & q",
        quantity: "grundy",
        last: 10_000_000,
        plain: cleared_bits,
    },
    Work {
        name: "unshaped: take bits that n lacks",
        rule: "n - x for x in range(1, n + 1) if (x & n) == 0",
        quantity: "grundy",
        last: 30_000,
        plain: disjoint_bits,
    },
    Work {
        name: "unshaped: leave a remainder",
        rule: "n % k for k in range(1, n + 1)",
        quantity: "grundy",
        last: 20_000,
        plain: remainders,
    },
    Work {
        name: "unshaped: split into equal heaps",
        rule: "[n // k] * k for k in divisors(n) if k > 1",
        quantity: "grundy",
        last: 5_000_000,
        plain: equal_heaps,
    },
    Work {
        name: "unshaped: split into nearly equal heaps",
        rule: "[n // m + 1] * (n % m) + [n // m] * (m - n % m) for m in range(2, n + 1) if n >= 3",
        quantity: "grundy",
        last: 15_000,
        plain: nearly_equal_heaps,
    },
    Work {
        name: "unshaped: split into consecutive heaps",
        rule: "range(a, a + k) for k in range(2, isqrt(2 * n) + 1) for a in [(n - k * (k - 1) // 2) // k] \
               if a > 0 and a * k + k * (k - 1) // 2 == n",
        quantity: "grundy",
        last: 200_000,
        plain: consecutive_heaps,
    },
    Work {
        name: "unshaped: halve an even heap into three",
        rule: "n - 1; [n // 2] * 3 if n % 2 == 0",
        quantity: "grundy",
        last: 50_000_000,
        plain: halves,
    },
    Work {
        name: "unshaped: split into three",
        rule: "[a, b, n - a - b] for a in range(1, n // 3 + 1) for b in range(a, (n - a) // 2 + 1)",
        quantity: "grundy",
        last: 2_500,
        plain: three_parts,
    },
    Work {
        name: "remoteness: the Divisor Game",
        rule: "n - d for d in divisors(n) if d < n",
        quantity: "remoteness",
        last: 5_000_000,
        plain: divisor_remoteness,
    },
    Work {
        name: "remoteness: subtract a square",
        rule: "n - s for s in squares(n)",
        quantity: "remoteness",
        last: 500_000,
        plain: square_remoteness,
    },
    Work {
        name: "remoteness: take 1, 3 or 4",
        rule: "n - k for k in [1, 3, 4]",
        quantity: "remoteness",
        last: 20_000_000,
        plain: step_remoteness,
    },
    Work {
        name: "remoteness: take up to a third",
        rule: "n - k for k in range(1, n // 3 + 1)",
        quantity: "remoteness",
        last: 50_000,
        plain: interval_remoteness,
    },
];

fn coprime_amounts(last: usize) -> u64 {
    total(grundy(last, |n, values, offers| {
        for taken in (1..n + 1).filter(|&taken| gcd(n as u32, taken as u32) == 1) {
            offers.add(values[n - taken]);
        }
    }))
}

fn prime_powers(last: usize) -> u64 {
    let factors = factor_table(last);
    let mut amounts = vec![1];
    for prime in (2..=last).filter(|&number| factors[number] == 0) {
        let powers = std::iter::successors(Some(prime), |power| Some(power * prime));
        amounts.extend(powers.take_while(|&power| power <= last));
    }
    amounts.sort_unstable();
    total(small_grundy(last, |n, values| {
        let in_reach = amounts.iter().take_while(|&&taken| taken <= n);
        in_reach.fold(0, |seen, taken| seen | 1 << values[n - taken])
    }))
}

fn small_quotients(last: usize) -> u64 {
    total(small_grundy(last, |n, values| {
        (2..7).fold(0, |seen, divisor| seen | 1 << values[n / divisor])
    }))
}

fn between_roots(last: usize) -> u64 {
    total(small_grundy(last, |n, values| {
        let allowed = (0..n.isqrt() + 1).filter(|&left| left < n && left.pow(4) >= n);
        allowed.fold(0, |seen, left| seen | 1 << values[left])
    }))
}

fn digits(number: usize) -> impl Iterator<Item = usize> {
    let shifted = std::iter::successors(Some(number as u32), |rest| Some(rest / 10));
    shifted
        .take_while(|&rest| rest > 0)
        .map(|rest| (rest % 10) as usize)
}

fn extreme_digits(last: usize) -> u64 {
    total(small_grundy(last, |n, values| {
        let mut least = 9;
        let mut largest = 0;
        for digit in digits(n).filter(|&digit| digit > 0) {
            least = digit.min(least);
            largest = digit.max(largest);
        }
        1 << values[n - least] | 1 << values[n - largest]
    }))
}

fn digit_sum(last: usize) -> u64 {
    total(small_grundy(last, |n, values| {
        1 << values[n - 1] | 1 << values[n - digits(n).sum::<usize>()]
    }))
}

fn cleared_bits(last: usize) -> u64 {
    total(small_grundy(last, |n, values| {
        let bits = (0..n.ilog2() + 1).map(|place| 1 << place);
        bits.filter(|bit| n & bit != 0)
            .fold(0, |seen, bit| seen | 1 << values[n - bit])
    }))
}

fn disjoint_bits(last: usize) -> u64 {
    total(grundy(last, |n, values, offers| {
        for taken in (1..n + 1).filter(|taken| taken & n == 0) {
            offers.add(values[n - taken]);
        }
    }))
}

fn remainders(last: usize) -> u64 {
    total(grundy(last, |n, values, offers| {
        for modulus in 1..n as u32 + 1 {
            offers.add(values[(n as u32 % modulus) as usize]);
        }
    }))
}

fn equal_heaps(last: usize) -> u64 {
    let factors = factor_table(last);
    let mut divisors = Vec::new();
    total(small_grundy(last, |n, values| {
        // Heaps of one stone have the value 0.
        let mut seen = u64::from(n > 1);
        for &copies in inner_divisors(n, &factors, &mut divisors) {
            seen |= 1 << (values[(n as u32 / copies) as usize] * (copies % 2) as u8);
        }
        seen
    }))
}

fn nearly_equal_heaps(last: usize) -> u64 {
    total(grundy(last, |n, values, offers| {
        let n = n as u32;
        for parts in (2..n + 1).filter(|_| n >= 3) {
            let size = (n / parts) as usize;
            let larger = n % parts;
            let of_larger = values[size + 1] * (larger % 2) as u16;
            let of_smaller = values[size] * ((parts - larger) % 2) as u16;
            offers.add(of_larger ^ of_smaller);
        }
    }))
}

fn consecutive_heaps(last: usize) -> u64 {
    total(grundy(last, |n, values, offers| {
        for parts in 2..(2 * n).isqrt() + 1 {
            let rest = n - parts * (parts - 1) / 2;
            if rest >= parts && rest.is_multiple_of(parts) {
                let heaps = &values[rest / parts..][..parts];
                offers.add(heaps.iter().fold(0, |sum, value| sum ^ value));
            }
        }
    }))
}

fn halves(last: usize) -> u64 {
    total(small_grundy(last, |n, values| {
        1 << values[n - 1] | u64::from(n % 2 == 0) << values[n / 2]
    }))
}

fn three_parts(last: usize) -> u64 {
    total(grundy(last, |n, values, offers| {
        for a in 1..n / 3 + 1 {
            for b in a..(n - a) / 2 + 1 {
                offers.add(values[a] ^ values[b] ^ values[n - a - b]);
            }
        }
    }))
}

/// The options of one heap. Play from a lost heap takes an even number of moves.
struct Lengths {
    shortest_to_loss: Option<u32>,
    longest: Option<u32>,
}

impl Lengths {
    fn add(&mut self, length: u32) {
        if length.is_multiple_of(2) {
            self.shortest_to_loss = Some(length.min(self.shortest_to_loss.unwrap_or(u32::MAX)));
        }
        self.longest = self.longest.max(Some(length));
    }
}

fn remoteness(last: usize, mut options: impl FnMut(usize, &[u32], &mut Lengths)) -> u64 {
    let mut values = vec![0; last + 1];
    for heap in 1..=last {
        let mut lengths = Lengths {
            shortest_to_loss: None,
            longest: None,
        };
        options(heap, &values, &mut lengths);
        let best = lengths.shortest_to_loss.or(lengths.longest);
        values[heap] = best.map_or(0, |length| length + 1);
    }
    values[last].into()
}

fn divisor_remoteness(last: usize) -> u64 {
    let factors = factor_table(last);
    let mut divisors = Vec::new();
    remoteness(last, |n, values, lengths| {
        if n > 1 {
            lengths.add(values[n - 1]);
        }
        for &divisor in inner_divisors(n, &factors, &mut divisors) {
            lengths.add(values[n - divisor as usize]);
        }
    })
}

fn square_remoteness(last: usize) -> u64 {
    remoteness(last, |n, values, lengths| {
        (1..n.isqrt() + 1).for_each(|root| lengths.add(values[n - root * root]));
    })
}

fn step_remoteness(last: usize) -> u64 {
    remoteness(last, |n, values, lengths| {
        for taken in [1, 3, 4].into_iter().filter(|&taken| taken <= n) {
            lengths.add(values[n - taken]);
        }
    })
}

fn interval_remoteness(last: usize) -> u64 {
    remoteness(last, |n, values, lengths| {
        (n - n / 3..n).for_each(|left| lengths.add(values[left]));
    })
}
