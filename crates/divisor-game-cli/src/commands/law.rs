//! `law` and `check`: a formula for the game, whether the program finds it or the user gives it.

use std::process::ExitCode;

use divisor_game::LawSearch;
use divisor_game_report::{LawReport, Session, read_bounds};

use super::context::Context;
use crate::args::{CheckArgs, LawArgs, heap};
use crate::failure::{Failure, Result};

pub(super) fn find(args: &LawArgs, context: &mut Context) -> Result<ExitCode> {
    let session = context.session();
    let report = LawReport::find(&session, search(args, context)?, args.quantity())?;
    print(&report, args, &session, context)
}

pub(super) fn check(args: &CheckArgs, context: &mut Context) -> Result<ExitCode> {
    let session = context.session();
    let search = search(&args.law, context)?;
    let report = LawReport::check(&session, search, args.law.quantity(), &args.claim)?;
    print(&report, &args.law, &session, context)
}

fn search(args: &LawArgs, context: &Context) -> Result<LawSearch> {
    let game = &context.game;
    let first = read_bounds(game, "--from", &args.from, |text| heap("--from", text))?;
    let last = read_bounds(game, "--to", &args.to, |text| heap("--to", text))?;
    if !args.to.is_empty() {
        context.watch.lift_default_limit();
    }
    Ok(LawSearch::new(game, args.quantity()).between(&first, &last))
}

fn print(
    report: &LawReport,
    args: &LawArgs,
    session: &Session,
    context: &mut Context,
) -> Result<ExitCode> {
    if args.json {
        context.print_json(&report.json())?;
    } else {
        context.print(&report.text(session))?;
    }
    match report.law() {
        Some(_) => Ok(ExitCode::SUCCESS),
        None if report.stopped_early() => Err(Failure::limit(
            "the search for a law ran out of time or memory",
        )
        .hint("try a smaller --to, or raise --time-limit or --max-memory")),
        None => Ok(ExitCode::FAILURE),
    }
}
