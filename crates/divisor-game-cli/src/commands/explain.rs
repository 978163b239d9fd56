//! `explain`: the verdict, why, the winning moves, and a game played out.

use divisor_game::{Basis, Position};
use divisor_game_report::{Explanation, Length, Working, conjecture_note};

use super::context::{Context, heaps, offering_conjecture};
use super::method;
use crate::args::ExplainArgs;
use crate::failure::{Result, note};

pub(super) fn run(args: &ExplainArgs, context: &mut Context) -> Result<()> {
    let heaps = heaps(&args.numbers)?;
    let position = Position::new(&heaps);
    let mut working = None;
    if let Some(name) = args.method {
        method::require_divisor_game("--method", heaps.len() > 1, context)?;
        working = Some(Working {
            method: name.method(),
            heap: heaps[0].clone(),
            run: method::run(name, &heaps[0], context)?,
        });
    }
    let length = if args.all_moves {
        Length::Whole
    } else {
        Length::Shortened
    };
    let mut session = context.session().with_conjectures(args.conjecture);
    let explanation = Explanation::new(&mut session, &heaps, length)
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
