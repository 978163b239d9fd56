use dashu_int::{IBig, UBig};

use super::{Calculator, Int, Number, Sieve, gcd};
use crate::work::{Meter, Work};
use crate::{Budget, ErrorKind};

fn int(text: &str) -> Int {
    text.parse::<Number>().unwrap().to_int()
}

fn with_calculator<T>(sieve_to: usize, work: impl FnOnce(&mut Calculator) -> T) -> T {
    let mut sieve = Sieve::new();
    let mut meter = Meter::with_allowance(Work::UNLIMITED);
    sieve.grow(sieve_to / 3, &mut meter).unwrap();
    sieve.grow(sieve_to, &mut meter).unwrap();
    work(&mut Calculator::new(&sieve, &mut meter))
}

#[test]
fn reads_numbers_as_people_write_them() {
    let twelves = [
        "12", "+12", "012", "12.0", "12.", "\"12\"", "n = 12", "N=12", "1_2", "1.2E1", "120e-1",
        "2^4-2*2",
    ];
    for text in twelves {
        assert_eq!(text.parse::<Number>().unwrap(), Number::from(12), "{text}");
    }
    assert_eq!(int("\"1,000,000\""), Int::from(1_000_000));
    assert_eq!(int("2**61 - 1"), Int::from((1i64 << 61) - 1));
    assert_eq!(int("2^3^2"), Int::from(512));
    assert_eq!(int("0.000"), Int::ZERO);
    assert_eq!(
        "2^64".parse::<Number>().unwrap(),
        "18446744073709551616".parse().unwrap()
    );
}

#[test]
fn refuses_what_is_no_heap() {
    for (text, cause) in [
        ("-7", "negative"),
        ("3-4", "negative"),
        ("7.5", "fraction"),
        ("1e-3", "fraction"),
        ("1O", "not a number"),
        ("", "not a number"),
        ("1__0", "not a number"),
        ("2^", "not a number"),
        ("1E+18", "rounded"),
        ("1,000", "ambiguous"),
        ("1.000", "ambiguous"),
        ("1\u{a0}000", "ambiguous"),
    ] {
        let error = text.parse::<Number>().unwrap_err();
        assert!(
            error.kind() == ErrorKind::Input && error.message().contains(cause),
            "{text}: {error}"
        );
    }
    for text in ["9**9**9", "1e99999999999999999999999", "1e10000000"] {
        assert_eq!(
            text.parse::<Number>().unwrap_err().kind(),
            ErrorKind::Limit,
            "{text}"
        );
    }
    assert!("1e9999999".parse::<Number>().unwrap().is_even());
}

#[test]
fn machine_and_big_integers_agree_at_the_edges() {
    let centres = [0, 1 << 31, 1 << 32, 1 << 62, 1 << 63, 3_037_000_500];
    let edges: Vec<i128> = centres
        .into_iter()
        .flat_map(|c: i128| [c - 1, c, c + 1, -c - 1, -c, 1 - c])
        .collect();
    for &a in &edges {
        for &b in &edges {
            let x = Int::from(a);
            let y = Int::from(b);
            assert_eq!(
                [&x + &y, &x - &y, &x * &y],
                [a + b, a - b, a * b].map(Int::from)
            );
            assert_eq!(
                [&x & &y, &x | &y, &x ^ &y],
                [a & b, a | b, a ^ b].map(Int::from)
            );
            assert_eq!(x.cmp(&y), a.cmp(&b));
            if b != 0 {
                let floor = if b > 0 {
                    a.div_euclid(b)
                } else {
                    (-a).div_euclid(-b)
                };
                assert_eq!(
                    x.div_mod(&y),
                    (floor.into(), (a - floor * b).into()),
                    "{a} // {b}"
                );
            }
        }
        for places in [0, 1, 31, 62, 63, 64, 100] {
            with_calculator(0, |calc| {
                let x = Int::from(a);
                let shift = Int::from(places);
                assert_eq!(
                    calc.shift_left(&x, &shift).unwrap(),
                    (IBig::from(a) << places).into()
                );
                assert_eq!(
                    calc.shift_right(&x, &shift).unwrap(),
                    (a >> places).into(),
                    "{a} >> {places}"
                );
            });
        }
    }
}

#[test]
fn sieve_and_direct_methods_agree_with_trial_division() {
    for sieve_to in [0, 100_000] {
        with_calculator(sieve_to, |calc| {
            let mut primes = 0;
            for n in 1..100_000u64 {
                let is_prime = n > 1 && (2..=n.isqrt()).all(|d| n % d != 0);
                primes += u64::from(is_prime);
                assert_eq!(calc.is_prime(&n.into()).unwrap(), is_prime);
                if n < 600 || n % 331 == 0 {
                    let divisors: Vec<Int> =
                        (1..=n).filter(|d| n % d == 0).map(Int::from).collect();
                    assert_eq!(calc.divisors(&n.into()).unwrap(), divisors);
                    assert_eq!(calc.prime_pi(&n.into()).unwrap(), primes, "{n}");
                }
            }
        });
    }
}

#[test]
fn binary_gcd_agrees_with_euclid() {
    fn euclid(a: u64, b: u64) -> u64 {
        if b == 0 { a } else { euclid(b, a % b) }
    }
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..10_000 {
        let a = rng.u64(..) >> rng.u32(..64);
        let b = rng.u64(..) >> rng.u32(..64);
        assert_eq!(gcd(a, b), euclid(a, b));
    }
}

#[test]
fn long_numbers_factor_with_certainty() {
    with_calculator(0, |calc| {
        assert!(calc.is_prime(&int("2^127-1")).unwrap());
        // The first composite that passes Miller-Rabin for the first thirteen primes.
        assert!(!matches!(
            calc.is_prime(&int("3317044064679887385961981")),
            Ok(true)
        ));
        let factors = calc.factors(&int("2^67-1")).unwrap();
        assert_eq!(
            factors.as_slice(),
            [(int("193707721"), 1), (int("761838257287"), 1)]
        );
        let square = &int("2^89-1") * &int("2^89-1");
        assert_eq!(
            calc.factors(&square).unwrap().as_slice(),
            [(int("2^89-1"), 2)]
        );
        #[cfg(feature = "quadratic-sieve")]
        assert_eq!(
            calc.smallest_factor(&(&int("2^61-1") * &int("10^18+3")))
                .unwrap(),
            int("10^18+3")
        );
    });
}

#[test]
fn long_digits_match_the_decimal_form() {
    let value = int("7^500");
    let digits = with_calculator(0, |calc| calc.digits(&value, &10.into()).unwrap());
    assert_eq!(
        digits.iter().map(Int::to_string).collect::<String>(),
        value.to_string()
    );
}

#[test]
fn powers_and_their_inverses_in_steps_agree_with_whole_ones() {
    let mut rng = fastrand::Rng::with_seed(3);
    with_calculator(0, |calc| {
        for _ in 0..150 {
            let bytes: Vec<u8> = (0..1 << rng.u8(..10)).map(|_| rng.u8(..)).collect();
            let base = UBig::from_le_bytes(&bytes) + 2u8;
            let exponent = rng.usize(1..=5000 / bytes.len());
            let power = base.pow(exponent);
            let int_base = Int::from(base.clone());
            let negative = calc.power(&-&int_base, &exponent.into()).unwrap();
            assert_eq!(negative, (-IBig::from(base.clone())).pow(exponent).into());
            for value in [&power - 1u8, power.clone(), &power * rng.u64(1..)] {
                let int_value = Int::from(value.clone());
                for degree in [1, 2, 3, exponent] {
                    let root = calc.root(degree, &int_value).unwrap().magnitude();
                    assert!(root.pow(degree) <= value && value < (root + 1u8).pow(degree));
                }
                let log = calc.ilog(&int_base, &int_value).unwrap();
                assert_eq!(log, value.ilog(&base) as u64);
                let mut rest = value;
                let count = rest.remove(&base).unwrap() as u64;
                let removed = calc.remove(&int_base, &int_value).unwrap();
                assert_eq!(removed, (count, rest.into()));
            }
        }
    });
}

#[test]
fn work_on_a_long_number_can_be_stopped_midway() {
    use std::sync::atomic::{AtomicU32, Ordering};
    type Operation<'o> = &'o dyn Fn(&mut Calculator) -> Option<crate::Error>;
    let long = int("3^400000");
    let three = Int::from(3);
    let operations: [Operation; 5] = [
        &|calc| calc.power(&three, &400_000.into()).err(),
        &|calc| calc.remove(&three, &long).err(),
        &|calc| calc.root(101, &long).err(),
        &|calc| calc.ilog(&three, &long).err(),
        &|calc| calc.digits(&long, &three).err(),
    ];
    for operation in operations {
        let polls = AtomicU32::new(0);
        let budget =
            Budget::default().with_hook(move |_| polls.fetch_add(1, Ordering::Relaxed) < 2);
        let mut meter = Meter::new(&budget);
        let error = operation(&mut Calculator::new(Sieve::none(), &mut meter));
        assert_eq!(error.unwrap().kind(), ErrorKind::Cancelled);
    }
}

#[test]
fn a_sieve_holds_its_memory_and_shrinks_to_what_is_free() {
    let budget = Budget::default().with_memory(80_000);
    let table = budget.reserve(76_000, "a table").unwrap();
    let mut sieve = Sieve::new();
    sieve.grow(1_000_000, &mut Meter::new(&budget)).unwrap();
    assert!(sieve.covers(2000) && !sieve.covers(2100));
    assert!(budget.free_memory() < 2000);
    drop((table, sieve));
    assert_eq!(budget.free_memory(), 80_000);
}
