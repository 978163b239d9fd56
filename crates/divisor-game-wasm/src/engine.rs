//! Keeps the session of the latest game, so that what one question has found serves the next.

use divisor_game_report::{Result, Session};
use serde_json::{Value, json};

use crate::answers::Asked;
use crate::host::{Host, Page};
use crate::question::{GameChoice, Request};
use crate::remark::Failure;

/// Answers the page's questions, one at a time.
pub struct Engine {
    page: &'static Page,
    latest: Option<(GameChoice, Asked)>,
}

impl Engine {
    /// An engine lasts as long as its worker does.
    pub fn new(host: Host) -> Self {
        Self {
            page: Box::leak(Box::new(Page::new(host))),
            latest: None,
        }
    }

    /// The reply to a request, both in JSON. A failure is a reply too.
    pub fn ask(&mut self, request: &str) -> String {
        self.page.restart_clock();
        let answer = match serde_json::from_str(request) {
            Ok(request) => self.answer(request).map_err(Failure::from),
            Err(error) => Err(Failure::internal(&format!(
                "the question is malformed: {error}"
            ))),
        };
        match answer {
            Ok(answer) => json!({ "answer": answer }),
            Err(failure) => json!({ "failure": failure }),
        }
        .to_string()
    }

    fn answer(&mut self, request: Request) -> Result<Value> {
        let mut asked = match self.latest.take() {
            Some((choice, asked)) if choice == request.game => asked,
            _ => {
                let game = request.game.game()?;
                let budget = self.page.budget();
                // The page marks every conjecture as one, so it may use them.
                let session = Session::new(&game, &budget, self.page).with_conjectures(true);
                Asked {
                    game,
                    budget,
                    session,
                }
            }
        };
        // A session that has failed may have filled the memory, so it is not kept.
        let answer = asked.answer(request.question)?;
        self.latest = Some((request.game, asked));
        Ok(answer)
    }
}
