//! Every allowance of work. They decide what a caller sees, such as the basis of an answer and how
//! far a law was checked, so they stand together.
//!
//! They are measured through their unit. `cargo bench --bench work` times it for each kind of work,
//! and `docs/performance.md` has the result: a million units take about a millisecond. Each allowance
//! is then the time that a person will wait for that step, or the overhead that it must outweigh, as
//! its comment says. The large ones must add up to a few seconds, since a slow machine takes several
//! times as long, and the command allows an answer ten.

use super::unit::Work;

/// The work between two calls of the budget's hook. A millisecond is too short for a person to
/// notice, and long enough to hide the cost of reading a clock.
pub(crate) const BETWEEN_POLLS: Work = Work::units(1 << 20);

/// The work on one number that is written as arithmetic. It builds a few of the largest size.
pub(crate) const WRITTEN_NUMBER: Work = Work::millions(8_000);

/// The work on folding one constant of a rule. Folding happens before any budget applies, so it is
/// kept too small to notice.
pub(crate) const FOLDING_ONE_CONSTANT: Work = Work::units(100_000);

/// The work on folding all the constants of one rule.
pub(crate) const FOLDING_ALL_CONSTANTS: Work = Work::millions(100);

/// The work on a constant that a later stage would like to know, but can do without.
pub(crate) const CONSTANT_VALUE: Work = Work::millions(1);

/// The work on writing out a constant list, before that on its items.
pub(crate) const CONSTANT_LIST: Work = Work::units(100_000);

/// The work on each item of such a list.
pub(crate) const CONSTANT_LIST_ITEM: Work = Work::units(1_000);

/// The work after which a table hands its rows to the caller, so that they appear as a steady stream.
pub(crate) const TABLE_BATCH: Work = Work::millions(30);

/// The work that a table does on one thread. Below this, starting threads costs more than it saves.
pub(crate) const TABLE_BEFORE_THREADS: Work = Work::millions(10);

/// The work that a kernel aims at for one block of heaps.
pub(crate) const KERNEL_BLOCK: Work = Work::millions(4);

/// The least work that is worth handing to a thread of its own.
pub(crate) const KERNEL_PART: Work = Work::units(20_000);

/// The work on the obligations of one certificate.
pub(crate) const CHECKING_A_CERTIFICATE: Work = Work::millions(400);

/// The work on showing that play ends in a domain. A search asks this of
/// many candidates.
pub(crate) const CHECKING_A_DOMAIN: Work = Work::millions(60);

/// The work on one statement that automata decide.
pub(crate) const DECIDING_BY_DIGITS: Work = Work::millions(400);

/// The work that the checker spends on computing its own base cases. Past this it must be handed
/// the values, and the proof says so.
pub(crate) const CHECKERS_BASE_CASES: Work = Work::millions(300);

/// The work on one search for witnesses.
pub(crate) const SEEKING_WITNESSES: Work = Work::millions(300);

/// The work on one search for witnesses under a header, of which a claim gets up to three.
pub(crate) const SEEKING_POSITION_WITNESSES: Work = Work::millions(120);

/// The work on checking witnesses before automata get their turn.
pub(crate) const CHECKING_BEFORE_AUTOMATA: Work = Work::millions(60);

/// The work on finding the positions that play stays among. Without them, a proof must cover all.
pub(crate) const SEEKING_A_DOMAIN: Work = Work::millions(300);

/// The work on finding and checking a measure that every move lowers.
pub(crate) const SEEKING_A_MEASURE: Work = Work::millions(300);

/// The work on one claim after which no other witnesses are tried.
pub(crate) const RETRYING_WITNESSES: Work = Work::millions(100);

/// The work after which the table of a law search stops growing. A slow machine takes several
/// seconds over it, and guesses and proofs are still to come.
pub(crate) const LAW_TABLE: Work = Work::millions(1_200);

/// The work on all the attempts at a proof by induction, after which no new one starts.
pub(crate) const LAW_INDUCTIONS: Work = Work::millions(1_000);

/// The same for the attempts at a proof by automata.
pub(crate) const LAW_BY_DIGITS: Work = Work::millions(400);

/// The work on the Grundy values from which a law may follow.
pub(crate) const LAW_PREMISES: Work = Work::millions(400);

/// The work on the small models of a rule with huge constants.
pub(crate) const LAW_MODELS: Work = Work::millions(1_000);

/// The work on one way to guess a formula in several numbers.
pub(crate) const GUESSING_BY_ONE_METHOD: Work = Work::millions(400);

/// The work on following the lines of a box beyond its edge, for a guess that is made line by line.
pub(crate) const FOLLOWING_LINES: Work = Work::millions(60);

/// The work on plain formulas in the digits, for one table. As much again goes to automata, after which no new one is
/// learnt.
pub(crate) const LAWS_IN_THE_DIGITS: Work = Work::millions(60);

/// The work on learning one automaton, and on holding it against the samples.
pub(crate) const LEARNING_ONE_AUTOMATON: Work = Work::millions(30);

/// The work on a guessed formula at one heap. A formula that needs more is too slow to be a law.
pub(crate) const CONFIRMING_ONE_HEAP: Work = Work::units(5_000);

/// The work of the first turn that the ways to a value take. Each later turn has twice as much.
pub(crate) const FIRST_TURN: Work = Work::units(1 << 21);

/// The work on the runs of one game's values. Those of the usual games take a few million, up to 10^18.
pub(crate) const RUNS: Work = Work::millions(300);

/// The work that the runs may take for each heap that they must cover, which is that of a quick table.
pub(crate) const RUNS_FOR_ONE_HEAP: Work = Work::units(10);

/// The work of a recurrence or of runs on one heap, before the other ways have had a turn.
pub(crate) const FIRST_SHORTCUT: Work = Work::millions(100);

/// A table that needs no more work than this is simply extended.
pub(crate) const TRIFLING_TABLE: Work = Work::millions(20);

/// A conjecture is not used where a table of this much work would do.
pub(crate) const QUICK_TABLE: Work = Work::millions(3_000);

/// The work after which a search that looks promising no longer runs ahead of the table and the law.
pub(crate) const PROMISING_SEARCH: Work = Work::millions(1_200);

/// The work that a search gets before a conjecture is used. Each failure halves it.
pub(crate) const MAX_SEARCH_BEFORE_CONJECTURE: Work = Work::millions(4);

/// The halving ends here.
pub(crate) const MIN_SEARCH_BEFORE_CONJECTURE: Work = Work::units(100_000);

/// The work after which something that only adds to an answer is given up.
pub(crate) const EXTRA: Work = Work::millions(2_000);

/// The work that each clause first gets on each heap, when moves are listed. It grows eightfold
/// from round to round, so that an endless clause cannot hide the moves of the next.
pub(crate) const FIRST_LISTING_ROUND: Work = Work::units(200_000);

/// The work on one move that a proof's witness names.
pub(crate) const LIKELY_MOVE: Work = Work::millions(20);

/// The work on the length of the game from one position. Each failure halves it, so that a long
/// game that is out of reach for many turns wastes little.
pub(crate) const MAX_REMOTENESS: Work = Work::millions(400);

/// The halving ends here.
pub(crate) const MIN_REMOTENESS: Work = Work::millions(5);

/// The work on the small table that shows whether a game may be Nim.
pub(crate) const RECOGNISING_NIM: Work = Work::millions(100);

/// The work on a report of what a law search had found when it was stopped.
pub(crate) const WRAPPING_UP: Work = Work::millions(100);

/// The work on holding a conjecture against the moves from one heap.
pub(crate) const DOUBTING_A_CONJECTURE: Work = Work::units(20_000);

/// The work on putting a proof into steps. What is not done by then is shown as checked by the machine.
pub(crate) const WRITING_A_PROOF: Work = Work::millions(1_000);

/// The work on the steps for one move in one case of a proof.
pub(crate) const WRITING_ONE_CASE: Work = Work::millions(250);

/// The work on checking one step. A step that takes the checker longer would not be easy to read.
pub(crate) const CHECKING_ONE_STEP: Work = Work::millions(15);

/// The work on each look at a rule that tells what a program for it would cost.
pub(crate) const SIZING_A_PROGRAM: Work = Work::millions(200);

/// The work on rehearsing a program that searches positions of several numbers.
pub(crate) const REHEARSING_A_PROGRAM: Work = Work::millions(1_500);

/// The work on a law for a program whose table would be quick anyway.
pub(crate) const LAW_BEFORE_A_TABLE: Work = Work::millions(1_000);

/// The work on each stage's box of inputs, in the search for a law of several numbers. The last box
/// only confirms what the others have suggested.
pub(crate) const LAW_BOXES: [Work; 4] = [
    Work::millions(100),
    Work::millions(250),
    Work::millions(350),
    Work::millions(300),
];

/// The work on all the attempts to prove a law of several numbers, after which no new one starts.
pub(crate) const LAW_PROOFS_OF_POSITIONS: Work = Work::millions(1_500);

/// The work that exact ways get on positions under a header, before each stage of the search for a
/// law. It is shared by all the questions of a run, so that many small ones bring on a law too.
pub(crate) const EXACT_BEFORE_A_STAGE: [Work; 3] =
    [Work::millions(40), Work::millions(200), Work::millions(400)];

/// The work that exact ways get on a huge position, before its parameters get a search for a law of
/// their own. It is about what the first stage of that search takes.
pub(crate) const EXACT_BEFORE_FIXING_PARAMETERS: Work = Work::millions(10);

/// The work that exact ways get on the first position under a header for which a conjecture is at
/// hand. Each failure halves it.
pub(crate) const MAX_EXACT_BEFORE_CONJECTURE: Work = Work::millions(300);
