//! `explain`: the verdict, why, the winning moves, and a game played out.

use divisor_game::Basis;
use divisor_game_report::{Explanation, Length, Working, conjecture_note};

use super::context::{Context, offering_conjecture};
use super::method;
use crate::args::ExplainArgs;
use crate::failure::{Result, note};
use crate::input::inputs;

pub(super) fn run(args: &ExplainArgs, context: &mut Context) -> Result<()> {
    let inputs = inputs(&args.numbers, &context.game)?;
    let mut session = context.session().with_conjectures(args.conjecture);
    let position = session.position(&inputs)?;
    let mut working = None;
    if let Some(name) = args.method {
        method::require_divisor_game("--method", inputs.len() > 1, context)?;
        let heap = position
            .single()
            .map_or(0.into(), |heap| heap.numbers()[0].clone());
        working = Some(Working {
            method: name.method(),
            run: method::run(name, &heap, context)?,
            heap,
        });
    }
    let length = if args.all_moves {
        Length::Whole
    } else {
        Length::Shortened
    };
    let explanation = Explanation::new(&mut session, &inputs, length)
        .map_err(|error| offering_conjecture(error, &session, &position))?;
    if explanation.basis() == Basis::Conjectured {
        note(conjecture_note(&session, &position));
    }
    if args.json {
        let method = working.map(|working| working.method);
        return context.print_json(&explanation.json(&mut session, method)?);
    }
    context.print(&explanation.verdict(&mut session)?)?;
    // The game may take seconds to play out, and the verdict need not wait for it.
    context.output.flush()?;
    context.print(&explanation.played_out(&mut session)?)?;
    if let Some(working) = working {
        context.print(&working.text())?;
    }
    Ok(())
}
