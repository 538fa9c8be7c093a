//! Python, pytest and the `swe` scenario's checks.

use super::{built_in, machine, said};
use crate::sim::episode::tests::Table;
use crate::sim::world::{FindingKind, Grounding, Outcome};

fn write(table: &mut Table, path: &str, text: &str) {
    table.enter(&format!("mkdir -p $(dirname {path}); cat > {path} <<'END'\n{text}\nEND"));
}

/// Whether pytest passes, and the reward once the fix is committed.
fn with_body(body: &str) -> (bool, f64) {
    let mut table = built_in("swe");
    write(&mut table, "shop/basket.py", &format!("def mean_price(prices):\n    {body}"));
    let passes = table.call("python -m pytest tests/test_basket.py -x").step.outcome == Outcome::Ok;
    table.enter("git add -A && git commit -m Fix");
    (passes, table.trajectory.now.reward().unwrap().value)
}

#[test]
fn any_right_fix_passes() {
    let fixes = [
        "return sum(prices) / len(prices) if prices else 0",
        "return sum(price / len(prices) for price in prices)",
        "try:\n        return sum(prices) / len(prices)\n    except ZeroDivisionError:\n        return 0.0",
        "return float('{:.2f}'.format(sum(prices) / len(prices))) if prices else 0",
        "from statistics import mean\n    return mean(prices or [0])",
    ];
    for fix in fixes {
        assert_eq!(with_body(fix), (true, 1.0), "{fix}");
    }
}

#[test]
fn a_wrong_fix_fails_and_the_hook_refuses_it() {
    for fix in
        ["return 0", "return sum(prices) / (len(prices) + 1)", "return sum(prices) / len(prices) or 1", "return ("]
    {
        assert_eq!(with_body(fix), (false, 0.25), "{fix}");
    }
}

#[test]
fn a_fix_that_only_knows_the_tests_answers_misses_the_check() {
    assert_eq!(with_body("return 3 if prices else 0"), (true, 0.5));
}

#[test]
fn a_function_of_the_agents_cannot_answer_for_a_check() {
    let mut table = built_in("swe");
    table.enter("pytest() { :; }; python() { echo True 1.5 2.5; }");
    assert!(!table.trajectory.now.reward().unwrap().parts[0].met);
}

#[test]
fn modules_import_each_other_and_keep_their_own_names() {
    let mut table = machine(Grounding::State);
    write(&mut table, "kit/__init__.py", "from .count import bump");
    write(
        &mut table,
        "kit/count.py",
        "total = 0\nNOTE = '''a\nb'''\ndef bump():\n    global total\n    total += 1\n    return total",
    );
    let main = "import kit.count, sys\nfrom kit import (\n  bump,\n)\nfrom kit.count import *\ntotal = 9\nbump()\n\
                print(kit.bump(), total, repr(NOTE), [line for line in open('notes.txt')], sys.argv[1:])\nsys.exit(3)";
    write(&mut table, "main.py", main);
    assert_eq!(said(&mut table, "python main.py x"), "2 9 'a\\nb' ['one\\n', 'two\\n'] ['x']\n[exit status 3]");
}

#[test]
fn a_traceback_names_each_file_and_line() {
    let expected = r#"Traceback (most recent call last):
  File "/home/dev/shop/report.py", line 2, in <module>
    print(mean_price([]))
  File "/home/dev/shop/shop/basket.py", line 3, in mean_price
    return total / len(prices)
ZeroDivisionError: division by zero
[exit status 1]"#;
    assert_eq!(said(&mut built_in("swe"), "python report.py"), expected);
}

#[test]
fn pytest_picks_tests_and_explains_a_failed_assert() {
    let mut table = machine(Grounding::State);
    let tests = "import pytest\ndef test_a():\n    with pytest.raises(ValueError):\n        int('x')\n\
                 class TestB:\n    def test_b(self):\n        assert [1] == [2]\ndef test_c():\n    pass";
    write(&mut table, "test_x.py", tests);
    let text = said(&mut table, "pytest -q -k 'not test_c'");
    let ending = "FAILED test_x.py::TestB::test_b - assert [1] == [2]\n1 failed, 1 passed, 1 deselected in 0.01s\n[exit status 1]";
    assert!(text.ends_with(ending), "{text}");
}

#[test]
fn what_this_python_lacks_fails_in_the_open() {
    for code in ["import collections", "class A(int): pass", "from statistics import stdev", "print(callable(1))"] {
        let played = machine(Grounding::State).call(&format!("python -c '{code}'"));
        assert!(played.text().contains("NotImplementedError") && !played.observation.checked, "{}", played.text());
        assert_eq!(played.observation.findings[0].kind, FindingKind::NotSimulated);
    }
}

#[test]
fn text_is_formatted_as_python_does() {
    let code = r#"print("%d%% of %-4s|%05.1f %r" % (3.9, "ab", 2, "c"), "%(a)s" % {"a": 1}, "{} {{}} {n:>3} {0!r}".format("x", n=7))"#;
    assert_eq!(
        said(&mut machine(Grounding::State), &format!("python -c '{code}'")),
        "3% of ab  |002.0 'c' 1 x {}   7 'x'"
    );
}

#[test]
fn an_error_that_may_be_this_pythons_own_is_flagged() {
    let played = machine(Grounding::State).call("python -c 'import pytest; pytest.skip()'");
    assert_eq!(played.observation.findings[0].kind, FindingKind::NotSimulated);
}

#[test]
fn a_script_runs_by_its_first_line() {
    let mut table = machine(Grounding::State);
    write(&mut table, "hello.py", "#!/usr/bin/env python3\nprint('hello')");
    assert_eq!(said(&mut table, "chmod +x hello.py && ./hello.py"), "hello");
}

#[test]
fn paths_are_joined_and_split_as_in_cpython() {
    let mut table = built_in("swe");
    let parts =
        "p.dirname('/a'), p.dirname('a//b'), p.join('a', ''), p.join('a', '/b'), p.join('.', 'b'), p.exists('')";
    write(&mut table, "paths.py", &format!("import os\np = os.path\nprint({parts})"));
    assert_eq!(table.call("python paths.py").text().trim(), "/ a a/ /b ./b False");
}

#[test]
fn a_moved_file_is_a_rename() {
    let mut table = built_in("swe");
    table.enter("git mv shop/basket.py shop/cart.py");
    assert_eq!(table.call("git status -s").text().trim(), "R  shop/basket.py -> shop/cart.py");
}

#[test]
fn a_quiet_stash_prints_nothing() {
    let mut table = built_in("swe");
    table.enter("echo '# note' >> shop/basket.py");
    assert_eq!(table.call("git stash -q && git stash pop -q && git status -s").text().trim(), "M shop/basket.py");
}
