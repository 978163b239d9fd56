//! Builds a program with warnings as errors, and runs it.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use divisor_game::Language;

struct Toolchain {
    file: &'static str,
    build: &'static str,
    run: &'static str,
}

fn toolchain(language: Language) -> Toolchain {
    match language {
        Language::Python => Toolchain {
            file: "main.py",
            build: "python3 -W error -m py_compile main.py",
            run: "python3 main.py",
        },
        // The sanitiser turns an overflow into a failure, even if the answer survives it.
        Language::Cpp => Toolchain {
            file: "main.cpp",
            build: "g++ -std=c++17 -O1 -Wall -Wextra -Werror -fsanitize=undefined -fno-sanitize-recover=all main.cpp -o main",
            run: "./main",
        },
        Language::Java => Toolchain {
            file: "Main.java",
            build: "javac --release 11 -encoding UTF-8 -Xlint:all -Werror Main.java",
            run: "java Main",
        },
        Language::Go => Toolchain {
            file: "main.go",
            build: "go build -o main main.go",
            run: "./main",
        },
        Language::JavaScript => Toolchain {
            file: "main.js",
            build: "node --check main.js",
            run: "node main.js",
        },
        // Without optimisation, an overflow is a panic.
        Language::Rust => Toolchain {
            file: "main.rs",
            build: "rustc --edition 2021 -D warnings main.rs",
            run: "./main",
        },
        other => panic!("no toolchain is known for {other:?}"),
    }
}

/// What the program prints, or why it failed. Tests that run at once must differ in `suite` or in language.
pub(crate) fn run(
    suite: &str,
    language: Language,
    source: &str,
    input: &str,
) -> Result<String, String> {
    let toolchain = toolchain(language);
    let folder =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("programs/{suite}-{language:?}"));
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(toolchain.file), source).unwrap();
    fs::write(folder.join("input"), input).unwrap();
    execute(toolchain.build, &folder)?;
    execute(toolchain.run, &folder)
}

fn execute(command: &str, folder: &Path) -> Result<String, String> {
    let mut words = command.split(' ');
    let tool = words.next().unwrap();
    let path = tool
        .strip_prefix("./")
        .map_or_else(|| tool.into(), |built| folder.join(built));
    let output = Command::new(path)
        .args(words)
        .current_dir(folder)
        .stdin(File::open(folder.join("input")).unwrap())
        .output()
        .unwrap_or_else(|error| panic!("cannot start {tool}: {error}"));
    if !output.status.success() {
        return Err(format!(
            "`{command}` failed:\n{}",
            String::from_utf8_lossy(&output.stderr)
        ));
    }
    Ok(String::from_utf8(output.stdout).unwrap())
}
