//! The flags `--min-NAME` and `--max-NAME`, for each thing that a command measures.

use std::marker::PhantomData;

use clap::{Arg, ArgMatches, Command};
use pathscope::jobs::{Limit, Measure};

pub trait Measures {
    const ALL: &[Measure];
}

pub struct LimitFlags<M> {
    pub given: Vec<Limit>,
    measures: PhantomData<M>,
}

impl<M: Measures> clap::Args for LimitFlags<M> {
    fn augment_args(command: Command) -> Command {
        let flag = |measure: &Measure, side: &str, help: String| {
            let (name, most) = (format!("{side}-{}", measure.name), measure.most);
            let parser = move |text: &str| {
                let range = if most.is_finite() { format!("to {most}") } else { "up".into() };
                let bound = text.parse().ok().filter(|bound| (0.0..=most).contains(bound));
                bound.ok_or(format!("expected a number from 0 {range}"))
            };
            let flag = Arg::new(name.clone()).long(name).value_name("X").value_parser(parser);
            flag.help(help).help_heading("Limits (exit status 1 if one is missed)")
        };
        command.args(M::ALL.iter().flat_map(|measure| {
            let highest = flag(measure, "max", format!("The highest {}", measure.meaning));
            [highest, flag(measure, "min", "The lowest".into())]
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<M: Measures> clap::FromArgMatches for LimitFlags<M> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let bound = |side: &str, name: &str| matches.get_one(&format!("{side}-{name}")).copied();
        let given = M::ALL.iter().flat_map(|Measure { name, .. }| {
            let highest = bound("max", name).map(|bound| Limit::max(name, bound));
            [highest, bound("min", name).map(|bound| Limit::min(name, bound))]
        });
        Ok(Self { given: given.flatten().collect(), measures: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|limits| *self = limits)
    }
}
