//! The interpreter against golden files. One bad case does not stop the others.

use rayon::prelude::*;

use crate::check::fixtures::Fixture;
use crate::check::{Detail, Error, Outcome, Script, Verdict};
use crate::cli::{Failure, console, draw};
use crate::script::Options;
use crate::text::{counted, printable, printable_path};

pub(super) fn check(fixtures: &[Fixture], options: Options) -> Vec<Outcome> {
    let outcome = |(fixture, result): (&Fixture, Result<_, Error>)| {
        result.unwrap_or_else(|error| {
            let outcome = Outcome::new(fixture.name.clone(), Verdict::BadCase)
                .with(Detail::BadCase(printable(error.to_string().lines().next().unwrap_or_default())));
            Failure::from(error).report();
            outcome
        })
    };
    each(fixtures, options, Fixture::check).map(outcome).collect()
}

pub(super) fn bless(fixtures: &[Fixture], options: Options) -> Result<(), Failure> {
    let (mut lines, mut unchanged, mut refused) = (Vec::new(), 0, 0);
    for (fixture, result) in each(fixtures, options, Fixture::bless) {
        match result {
            Ok(true) => lines.push(format!("wrote {}\n", printable_path(&fixture.golden_path()))),
            Ok(false) => unchanged += 1,
            Err(error) => {
                Failure::from(error).report();
                refused += 1;
            }
        }
    }
    let written = counted(lines.len(), "golden file");
    console::print(format_args!("{}{written} written, {unchanged} unchanged, {refused} refused\n", lines.concat()))?;
    if refused == 0 { Ok(()) } else { Err(Failure::Reported) }
}

/// Works on the cases in parallel, then gives the results in order, showing each one's warnings.
fn each<T: Send>(
    fixtures: &[Fixture],
    options: Options,
    work: impl Fn(&Fixture, &Script) -> Result<T, Error> + Sync,
) -> impl Iterator<Item = (&Fixture, Result<T, Error>)> {
    let results = fixtures.par_iter().map(|fixture| {
        let case = fixture.interpret(options)?;
        Ok((work(fixture, &case)?, case.warnings))
    });
    fixtures.iter().zip(results.collect::<Vec<Result<_, Error>>>()).map(|(fixture, result)| {
        let shown = result.inspect(|(_, warnings)| console::eprint(draw::diagnostics(&fixture.name.full, warnings)));
        (fixture, shown.map(|(value, _)| value))
    })
}
