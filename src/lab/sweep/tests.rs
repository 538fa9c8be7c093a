use super::Grid;

#[test]
fn a_grid_changes_its_model_slowest_and_takes_directives_without_quoting() {
    let grid =
        Grid::parse("seed=0..2,7 steer=none|fail timeout on call 2|it is late, again Model=a, b with c").unwrap();
    let cells = grid.cells();
    assert_eq!((grid.axis_names(), cells.len()), (vec!["model", "steer", "seed"], 18));
    assert_eq!(cells.chunk_by(|a, b| a.model == b.model).count(), 2);
    assert_eq!(cells[3].steer.as_ref().unwrap().to_string(), "fail timeout on call 2");
}

#[test]
fn a_grid_that_cannot_be_meant_is_refused_with_the_cause() {
    for (text, cause) in [
        ("", "what to vary"),
        ("sede=1", "did you mean `seed`?"),
        ("seed=1 seed=2", "twice"),
        ("seed=0..3,1", "twice"),
        ("seed=3..3", "stops before"),
        ("order=runs,", "missing"),
        ("order=rnus", "did you mean `runs`?"),
        ("seed=0..18446744073709551615", "limited to"),
    ] {
        let message = format!("{:#}", Grid::parse(text).unwrap_err());
        assert!(message.contains(cause), "{text}: {message}");
    }
}
