//! Prints the input and output of a program whose cases are read by a routine of the tree.
//!
//! Each language queues the numbers of the input, and the routine takes them from the queue.

use super::code::joined;
use super::statements::Statements;
use crate::program::language::Language;
use crate::program::tree::{Cases, Reading};

/// One language's text for each part of the work.
struct Phrases {
    imports: &'static [&'static str],
    /// The queue, the function that fills it from text, and the one that takes a number.
    queue: &'static str,
    numbers_left: &'static str,
    opening: &'static str,
    load_all: &'static str,
    each_line: &'static str,
    load_line: &'static str,
    if_any: &'static str,
    while_any: &'static str,
    each_case: &'static str,
    closing: &'static str,
    /// The head of the function that does all this, when it is the program's entry and when it is not.
    main: &'static str,
    inner_main: &'static str,
    start: &'static str,
    /// The stack's size takes the place of the word MEGABYTES.
    start_on_large_stack: &'static str,
    large_stack_imports: &'static [&'static str],
}

pub(super) trait Readings: Statements {
    /// The preparation is what must run before the first answer.
    fn reading(&self, reading: &Reading, preparation: &str) -> String {
        let context = self.context();
        let phrases = phrases(context.language);
        let large_stack = context.search().and_then(|search| search.large_stack);
        let (main, start, more_imports) = match large_stack {
            Some(megabytes) => {
                let start = phrases
                    .start_on_large_stack
                    .replace("MEGABYTES", &megabytes.to_string());
                (phrases.inner_main, start, phrases.large_stack_imports)
            }
            None => (phrases.main, phrases.start.to_owned(), &[][..]),
        };
        for import in phrases.imports.iter().chain(more_imports) {
            context.import(import);
        }
        let case = self.routine(&reading.case);
        let print = self.print_verdict(reading);
        let after = |load: &str, head: &str| format!("{load}\n{}", self.block(head, &print));
        let (answers, numbers_left) = match reading.cases {
            Cases::Counted => (after(phrases.load_all, phrases.each_case), ""),
            Cases::ToTheEnd => (after(phrases.load_all, phrases.while_any), ""),
            Cases::Lines => (
                self.block(phrases.each_line, &after(phrases.load_line, phrases.if_any)),
                phrases.numbers_left,
            ),
        };
        let is_ascii = reading.win.is_ascii() && reading.loss.is_ascii();
        let encoding = match context.language {
            Language::Python if !is_ascii => {
                "sys.stdout.reconfigure(encoding=\"utf-8\")  # type: ignore"
            }
            _ => "",
        };
        let body = [
            preparation,
            encoding,
            phrases.opening,
            &answers,
            phrases.closing,
        ];
        let main = self.block(main, &joined(&body, "\n"));
        let gap = match context.language {
            Language::Python => "\n\n\n",
            _ => "\n\n",
        };
        joined(&[phrases.queue, numbers_left, &case, &main, &start], gap)
    }

    fn print_verdict(&self, reading: &Reading) -> String {
        let context = self.context();
        let wins = self.call(&context.name(&reading.case.name), &[]);
        let line = |label: &str| context.quoted(&format!("{label}\n"));
        let (win, loss) = (line(&reading.win), line(&reading.loss));
        match context.language {
            Language::Python => format!("sys.stdout.write({win} if {wins} else {loss})"),
            Language::Cpp => format!("std::cout << ({wins} ? {win} : {loss});"),
            Language::Java => format!("output.append({wins} ? {win} : {loss});"),
            Language::Go => {
                let first =
                    self.block(&format!("if {wins}"), &format!("output.WriteString({win})"));
                self.block(
                    &format!("{first} else"),
                    &format!("output.WriteString({loss})"),
                )
            }
            Language::JavaScript => format!("output.push({wins} ? {win} : {loss});"),
            Language::Rust => format!("output += if {wins} {{ {win} }} else {{ {loss} }};"),
        }
    }
}

impl<Printer: Statements> Readings for Printer {}

fn phrases(language: Language) -> &'static Phrases {
    match language {
        Language::Python => &PYTHON,
        Language::Cpp => &CPP,
        Language::Java => &JAVA,
        Language::Go => &GO,
        Language::JavaScript => &JAVASCRIPT,
        Language::Rust => &RUST,
    }
}

const PYTHON: Phrases = Phrases {
    imports: &["sys", "collections.deque", "typing.Deque"],
    queue: "unread: Deque[int] = deque()\nread_number = unread.popleft",
    numbers_left: "def numbers_left() -> int:\n    return len(unread)",
    opening: "",
    load_all: "unread.extend(map(int, sys.stdin.read().split()))",
    each_line: "for line in sys.stdin",
    load_line: "unread.extend(map(int, line.split()))",
    if_any: "if unread",
    while_any: "while unread",
    each_case: "for _ in range(read_number())",
    closing: "",
    main: "def main() -> None",
    inner_main: "def main() -> None",
    start: "main()",
    start_on_large_stack: "
# The recursion is too deep for an ordinary stack.
sys.setrecursionlimit(10**7)
threading.stack_size(MEGABYTES * 2**20)
threading.Thread(target=main).start()",
    large_stack_imports: &["threading"],
};

const CPP: Phrases = Phrases {
    imports: &["deque", "iostream", "sstream"],
    queue: "
std::deque<long long> unread;

void load(std::istream& words) {
    for (long long number; words >> number;) {
        unread.push_back(number);
    }
}

long long read_number() {
    long long number = unread.at(0);
    unread.pop_front();
    return number;
}",
    numbers_left: "long long numbers_left() {\n    return unread.size();\n}",
    opening: "std::ios::sync_with_stdio(false);\nstd::cin.tie(nullptr);",
    load_all: "load(std::cin);",
    each_line: "for (std::string line; std::getline(std::cin, line);)",
    load_line: "std::istringstream words(line);\nload(words);",
    if_any: "if (!unread.empty())",
    while_any: "while (!unread.empty())",
    each_case: "for (long long cases = read_number(); cases > 0; cases--)",
    closing: "",
    main: "int main()",
    inner_main: "void answer_all()",
    start: "",
    start_on_large_stack: "
// The recursion is too deep for an ordinary stack.
int main() {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, MEGABYTES << 20);
    pthread_t thread;
    auto run = [](void*) -> void* {
        answer_all();
        return nullptr;
    };
    if (pthread_create(&thread, &attributes, run, nullptr) != 0) {
        return 1;
    }
    pthread_join(thread, nullptr);
}",
    large_stack_imports: &["pthread.h"],
};

const JAVA: Phrases = Phrases {
    imports: &["java.io.IOException", "java.util.StringTokenizer"],
    queue: "
static StringTokenizer unread;

static long readNumber() {
    return Long.parseLong(unread.nextToken());
}",
    numbers_left: "static long numbersLeft() {\n    return unread.countTokens();\n}",
    opening: "String input = new String(System.in.readAllBytes());
StringBuilder output = new StringBuilder();",
    load_all: "unread = new StringTokenizer(input);",
    each_line: "for (String line : input.split(\"\\n\"))",
    load_line: "unread = new StringTokenizer(line);",
    if_any: "if (unread.hasMoreTokens())",
    while_any: "while (unread.hasMoreTokens())",
    each_case: "for (long cases = readNumber(); cases > 0; cases--)",
    closing: "System.out.write(output.toString().getBytes(\"UTF-8\"));\nSystem.out.flush();",
    main: "public static void main(String[] args) throws IOException",
    inner_main: "static void answerAll() throws IOException",
    start: "",
    start_on_large_stack: "
// The recursion is too deep for an ordinary stack.
public static void main(String[] args) throws Exception {
    FutureTask<Void> task = new FutureTask<>(() -> {
        answerAll();
        return null;
    });
    new Thread(null, task, \"solver\", MEGABYTES << 20).start();
    task.get();
}",
    large_stack_imports: &["java.util.concurrent.FutureTask"],
};

const GO: Phrases = Phrases {
    imports: &["bufio", "io", "os", "strconv", "strings"],
    queue: "
var unread []string

func readNumber() int64 {
    number, _ := strconv.ParseInt(unread[0], 10, 64)
    unread = unread[1:]
    return number
}",
    numbers_left: "func numbersLeft() int64 {\n    return int64(len(unread))\n}",
    opening: "input, _ := io.ReadAll(os.Stdin)
output := bufio.NewWriter(os.Stdout)
defer output.Flush()",
    load_all: "unread = strings.Fields(string(input))",
    each_line: "for _, line := range strings.Split(string(input), \"\\n\")",
    load_line: "unread = strings.Fields(line)",
    if_any: "if len(unread) > 0",
    while_any: "for len(unread) > 0",
    each_case: "for cases := readNumber(); cases > 0; cases--",
    closing: "",
    // Go's stack grows by itself.
    main: "func main()",
    inner_main: "func main()",
    start: "",
    start_on_large_stack: "",
    large_stack_imports: &[],
};

/// The printer adds `integer`, which is the type of the program's integers.
const JAVASCRIPT: Phrases = Phrases {
    imports: &[],
    queue: "
let unread = [];

function load(text) {
    unread = (text.match(/\\S+/g) ?? []).reverse();
}

function readNumber() {
    return integer(unread.pop());
}",
    numbers_left: "function numbersLeft() {\n    return integer(unread.length);\n}",
    opening: "const input = require(\"fs\").readFileSync(0, \"utf8\");\nconst output = [];",
    load_all: "load(input);",
    each_line: "for (const line of input.split(\"\\n\"))",
    load_line: "load(line);",
    if_any: "if (unread.length > 0)",
    while_any: "while (unread.length > 0)",
    each_case: "for (let cases = readNumber(); cases > 0; cases--)",
    closing: "process.stdout.write(output.join(\"\"));",
    main: "function main()",
    inner_main: "function main()",
    start: "main();",
    start_on_large_stack: "
// The recursion is too deep for an ordinary stack.
const { Worker, isMainThread } = require(\"worker_threads\");
if (isMainThread) {
    new Worker(__filename, { resourceLimits: { stackSizeMb: MEGABYTES } });
} else {
    main();
}",
    large_stack_imports: &[],
};

const RUST: Phrases = Phrases {
    imports: &["std::cell::RefCell", "std::io"],
    queue: "
thread_local! {
    static UNREAD: RefCell<Vec<i64>> = RefCell::default();
}

fn load(text: &str) {
    let words = text.split_whitespace().rev();
    UNREAD.set(words.map(|word| word.parse().unwrap()).collect());
}

fn read_number() -> i64 {
    UNREAD.with_borrow_mut(Vec::pop).unwrap()
}",
    numbers_left: "fn numbers_left() -> i64 {\n    UNREAD.with_borrow(Vec::len) as i64\n}",
    opening: "let input = io::read_to_string(io::stdin()).unwrap();
let mut output = String::new();",
    load_all: "load(&input);",
    each_line: "for line in input.lines()",
    load_line: "load(line);",
    if_any: "if !UNREAD.with_borrow(Vec::is_empty)",
    while_any: "while !UNREAD.with_borrow(Vec::is_empty)",
    each_case: "for _ in 0..read_number()",
    closing: "print!(\"{output}\");",
    main: "fn main()",
    inner_main: "fn answer_all()",
    start: "",
    start_on_large_stack: "
// The recursion is too deep for an ordinary stack.
fn main() {
    let builder = thread::Builder::new().stack_size(MEGABYTES << 20);
    builder.spawn(answer_all).unwrap().join().unwrap();
}",
    large_stack_imports: &["std::thread"],
};
