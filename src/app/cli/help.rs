//! The overview that `--help` prints, and the examples under each command's own.

use clap::{Arg, ArgAction, Command};

/// The first word says whose they are.
const EXAMPLES: &str = r##"
run retail --demo
run retail --steer 'fail timeout' --action 'get_order(order_id="#R1042")' --json
probe retail --steer 'fail timeout' --action 'get_order("#R1042")' samples 8
probe 12 --node 3 refill message --keep 1
sweep retail --vary seed=0..4 grounding=state,schema --demo --out rows.jsonl
sweep retail --vary 'steer=none|fail timeout' order=runs,quota --action 'get_order("#R1042")' --csv
fill 'The capital of ___ is Rome.' --tokens
score 'The capital of Italy is Rome.'
score 'The capital of ___ is Rome.' Italy --tokens
surprise --filter is:recorded
serve retail --port 8000 --save
rank retail --agent 'mine=python agent.py' --fault timeout,lost_ack
rank --logs logs.jsonl --agent big=http://localhost:8001/v1 --out run.jsonl
generate retail --episodes 200 --faults 0.3
generate pets.yaml --episodes 50 --seed 1000 --agent 'python agent.py'
tasks retail --count 3
scenarios --json
new pets.yaml --from openapi.json --state pets.json --rules policy.md
new shop.yaml --logs logs.jsonl session.har --state db.json
check pets.yaml
preview retail --steer 'fail timeout every 3' --calls 9
test pets.yaml --no-model
schema > scenario.schema.json
import logs.jsonl
import logs.jsonl --scenario pets.yaml
record --mcp 'python server.py' --allow 'get_*' 'list_*' --episodes 20
record --openenv http://localhost:8000 --agent 'python agent.py'
replay 1
replay --filter is:recorded --limit 100 --save
library 'scenario:retail fault:any'
episodes 'reward:<1' --sort errors
list --sort reward --json
purge --yes
rate --rater ana --filter rating:none
rate --settle
batch --limit 200 > batch.jsonl
batch --study --raters ana,bo --overlap 50 --out batches
merge ana.csv bo.csv
agreement
agreement ratings.csv --json
judge http://localhost:8000/v1 --limit 50
export --format world-model > accepted.jsonl
export --out dataset --split 80/10/10 --dedupe
corpus --worlds 2000 --seed 1 > corpus.jsonl
train corpus.jsonl --minutes 60 --out new.safetensors
tune logs.jsonl --minutes 20 --out mine.safetensors
eval --cases 50 --out report.json
eval logs.jsonl --by tool
eval --scenario shop.yaml logs.jsonl --open
report report.json
report before.json after.json
describe --model HuggingFaceTB/SmolLM2-135M-Instruct
bench --json
config
completions zsh > _maskworld
"##;

/// A heading, who it is for, and its commands.
const GROUPS: [(&str, &str, &str); 5] = [
    ("Play", "Try an environment, and look into its steps", "run scenarios probe sweep surprise config completions"),
    ("Author", "Write a scenario, and test it", "new check preview test schema"),
    (
        "Curate",
        "Turn steps and logs into rated training data",
        "import record replay episodes list library rate batch merge agreement judge export purge",
    ),
    ("Model", "Query, train and measure a world model", "fill score corpus train tune eval report describe bench"),
    ("Agents", "Make tasks, let agents play, and compare them", "tasks generate serve rank"),
];

const USAGE: &str = "A playground in which a masked diffusion model plays an agent's environment

Usage: maskworld [SCENARIO] [OPTIONS]    open the playground
       maskworld COMMAND [ARGUMENTS]
";

const FIRST_STEPS: &str = "Examples:
  maskworld                       pick a scenario in the playground
  maskworld tour                  see what it does, in a minute
  maskworld new pets.yaml --from openapi.json
`maskworld COMMAND --help` has a command's options and examples. --help-all
explains every command, and options such as --steer, --model and --json.";

pub const HELP_ALL: &str = "help-all";

/// clap can only list commands in one column, which would not fit a screen.
fn overview() -> String {
    let groups = GROUPS.map(|(name, purpose, commands)| {
        let commands = textwrap::indent(&textwrap::fill(&commands.replace(' ', ", "), 68), "          ");
        format!("{name:<8}{purpose}\n{commands}\n")
    });
    format!("{USAGE}\n{}\n{FIRST_STEPS}", groups.concat())
}

fn examples(command: &str) -> impl Iterator<Item = &'static str> {
    EXAMPLES.lines().filter(move |line| line.split(' ').next() == Some(command))
}

pub fn with_examples(command: Command) -> Command {
    let help_all = Arg::new(HELP_ALL).long(HELP_ALL).action(ArgAction::SetTrue);
    command.override_help(overview()).arg(help_all).mut_subcommands(|command| {
        let notes = command.get_after_help().map(|text| format!("{}\n\n", text.to_string().trim_end()));
        let lines: String = examples(command.get_name()).map(|line| format!("\n  maskworld {line}")).collect();
        command.after_help(format!("{}Examples:{lines}", notes.unwrap_or_default()))
    })
}

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, Parser};

    use super::super::Cli;

    #[test]
    fn every_command_is_in_one_group() {
        let mut grouped: Vec<_> = super::GROUPS.iter().flat_map(|group| group.2.split(' ')).collect();
        let cli = Cli::command();
        let mut all: Vec<_> = cli.get_subcommands().map(|command| command.get_name()).collect();
        grouped.sort_unstable();
        all.sort_unstable();
        assert_eq!(grouped, all);
    }

    #[test]
    fn every_command_has_examples_that_it_accepts() {
        for command in Cli::command().get_subcommands() {
            let lines: Vec<_> = super::examples(command.get_name()).collect();
            assert!(!lines.is_empty(), "{}", command.get_name());
            for line in lines {
                let words = shell_words::split(&format!("maskworld {}", line.split(" > ").next().unwrap())).unwrap();
                assert_eq!(Cli::try_parse_from(words).err().map(|error| error.to_string()), None, "{line}");
            }
        }
    }
}
