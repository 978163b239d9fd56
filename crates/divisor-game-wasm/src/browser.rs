//! The boundary with JavaScript.

use std::cell::RefCell;

use divisor_game::Progress;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::engine::Engine;
use crate::host::Host;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    /// The worker defines this as a global function.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(task: &str, done: f64, total: Option<f64>);
}

fn show(progress: &Progress) {
    report_progress(
        progress.task,
        progress.done as f64,
        progress.total.map(|total| total as f64),
    );
}

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::new(Engine::new(Host { milliseconds: now, show_progress: show }));
}

/// Answers one question.
#[wasm_bindgen]
#[expect(unreachable_pub, reason = "JavaScript calls it")]
pub fn ask(request: &str) -> String {
    ENGINE.with_borrow_mut(|engine| engine.ask(request))
}
