//! Builds and runs programs in each language, and compares them with the engine.
//!
//! Only the tests of Rust run by default. `.ci/programs` installs the other toolchains and runs the rest.

mod games;
mod helpers;
mod positions;
mod toolchain;

macro_rules! tests_of {
    ($module:ident, $language:ident $(, #[$attribute:meta])?) => {
        mod $module {
            use divisor_game::Language;

            #[test]
            $(#[$attribute])?
            fn helpers_are_right_up_to_the_edge() {
                crate::helpers::check(Language::$language);
            }

            #[test]
            $(#[$attribute])?
            fn expressions_keep_their_meaning() {
                crate::games::check_expressions(Language::$language);
            }

            #[test]
            $(#[$attribute])?
            fn random_rules_agree_with_the_solver() {
                crate::games::check_rules(Language::$language);
            }

            #[test]
            $(#[$attribute])?
            fn laws_agree_with_the_solver() {
                crate::games::check_laws(Language::$language);
            }

            #[test]
            $(#[$attribute])?
            fn random_rules_with_a_header_agree_with_the_solver() {
                crate::positions::check_rules(Language::$language);
            }

            #[test]
            $(#[$attribute])?
            fn starts_and_layouts_agree_with_the_solver() {
                crate::positions::check_inputs(Language::$language);
            }
        }
    };
}

tests_of!(rust, Rust);
tests_of!(python, Python, #[ignore = "needs python3"]);
tests_of!(cpp, Cpp, #[ignore = "needs g++"]);
tests_of!(java, Java, #[ignore = "needs javac"]);
tests_of!(go, Go, #[ignore = "needs go"]);
tests_of!(javascript, JavaScript, #[ignore = "needs node"]);
