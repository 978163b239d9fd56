//! `code`: the answer as a program.

use clap::ValueEnum;
use divisor_game::tuples::Layout;
use divisor_game::{Basis, Game, Language, ProgramRequest};
use divisor_game_report::read_bounds;

use super::context::Context;
use super::method::require_divisor_game;
use crate::args::{CodeArgs, CodeMethod, LanguageName, largest_input};
use crate::failure::{Result, note};

pub(super) fn run(args: &CodeArgs, context: &mut Context) -> Result<()> {
    if args.method == Some(CodeMethod::Parity) {
        require_divisor_game("--method parity", false, context)
            .map_err(|failure| failure.hint("--method law uses the formula of any game"))?;
    }
    let request = request(args, &context.game)?;
    // The search for a law ends after a fixed amount of work, so a slow machine writes the same program.
    let watch = context.watch;
    watch.lift_default_limit();
    let program = watch.timed(|| request.write(&watch.budget))?;
    if program.basis == Basis::Conjectured {
        note("this program relies on a formula that is not proved, so its answers may be wrong");
    }
    context.output.or_file(args.output.as_deref(), |output| {
        output.buffer.extend(program.source.as_bytes());
        Ok(())
    })
}

fn request(args: &CodeArgs, game: &Game) -> Result<ProgramRequest> {
    let mut request = ProgramRequest::new(game, language(args))
        .with_conjectures(args.conjecture)
        .function_only(args.function)
        .sums(args.sum)
        .cases(args.cases);
    if let Some(method) = args.method {
        request = request.approach(method.approach());
    }
    let bounds = read_bounds(game, "--to", &args.to, |text| largest_input("--to", text))?;
    for (name, bound) in game.input_names().into_iter().zip(bounds) {
        if let Some(bound) = bound {
            request = request.to_for(name, bound);
        }
    }
    if let Some(layout) = &args.layout {
        request = request.layout(Layout::new(layout, game)?);
    }
    if let Some(labels) = &args.labels {
        request = request.labels(&labels.win, &labels.lose);
    }
    Ok(request)
}

fn language(args: &CodeArgs) -> Language {
    if let Some(name) = args.language {
        return name.language();
    }
    let Some(extension) = args.output.as_ref().and_then(|path| path.extension()) else {
        return Language::Python;
    };
    let extension = extension.to_string_lossy();
    let ignore_case = true;
    if let Ok(name) = LanguageName::from_str(&extension, ignore_case) {
        return name.language();
    }
    note(format_args!(
        "`code` has no language for .{extension} files, so it writes Python; --language chooses another"
    ));
    Language::Python
}
