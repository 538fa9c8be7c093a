use crate::Workspace;

#[test]
fn the_real_model_fills_a_blank_from_the_words_after_it() {
    let workspace = Workspace::with_real_model();
    let filled = ["Rome", "Tokyo"].map(|city| workspace.stdout(&format!("fill 'The capital of ___ is {city}.'")));
    assert_eq!(filled, ["The capital of Italy is Rome.\n", "The capital of Japan is Tokyo.\n"]);
}

#[test]
fn the_real_model_scores_a_true_text_above_a_false_one_whole_and_in_part() {
    let workspace = Workspace::with_real_model();
    let score = |words: &str| workspace.json(&format!("score {words}"))[0]["log_likelihood"].as_f64().unwrap();
    assert!(score("'The capital of Italy is Rome.'") > score("'The capital of Peru is Rome.'"));
    assert!(score("'The capital of ___ is Rome.' Italy") > score("'The capital of ___ is Rome.' Peru"));
}

#[test]
fn a_text_that_cannot_be_filled_or_scored_is_refused_with_the_cause() {
    let workspace = Workspace::with_tiny_model();
    for (line, cause) in [
        ("fill Rome", "no blank"),
        ("fill 'a ___' --steer 'fail timeout'", "no directives"),
        ("score 'a ___ b ___' x", "2 blanks"),
        ("score two words", "quotation marks"),
    ] {
        assert!(workspace.refusal(line).contains(cause), "{line}");
    }
}
