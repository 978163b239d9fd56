//! Writes a program's tree as source text, with one printer for each language.

mod code;
mod context;
mod cpp;
mod go;
mod java;
mod javascript;
mod python;
mod reading;
mod rust;
mod search;
mod statements;
mod text;
mod values;

use super::language::Language;
use super::tree::Tree;
use context::Context;

pub(super) fn source(tree: &Tree, language: Language) -> String {
    let context = Context::new(tree, language);
    match language {
        Language::Python => python::Python(context).source(),
        Language::Cpp => cpp::Cpp(context).source(),
        Language::Java => java::Java(context).source(),
        Language::Go => go::Go(context).source(),
        Language::JavaScript => javascript::JavaScript(context).source(),
        Language::Rust => rust::Rust(context).source(),
    }
}
