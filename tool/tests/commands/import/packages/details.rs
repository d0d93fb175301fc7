//! Single keys of a format that change a verdict.

use super::{judge, workspace, POLYGON};
use contest_judge::problem::{workspace::Workspace, Problem, Sources};

#[test]
fn polygons_points_as_a_percentage_get_no_verdict() {
    let with = |value| {
        let flag = format!("<judging treat-points-from-checker-as-percent=\"{value}\">");
        judge(&workspace(&POLYGON.replace("<judging>", &flag)), "p", "echo 5")
    };
    with("true").expect(2, "does not support `treat-points-from-checker-as-percent`");
    assert_eq!(with("false").verdicts(), "tests/01=AC tests/02=WA");
}

#[test]
fn a_generators_last_flag_does_not_take_the_seed_for_its_value() {
    let generator = "# testlib opt<bool>\n[ $1 = -big=true ] && [ $2 -ge 0 ] && echo 1 $2";
    let sandbox =
        workspace(&POLYGON.replace("make 1", "make -big").replace("echo $1 $2", generator));
    let solution = "read count number; echo $number";
    sandbox.contest(&["stress", "--from=p", "--runs=3", "--command", solution]).expect(0, "3 runs");
}

#[test]
fn a_submission_that_is_expected_to_fail_some_tests_is_no_reference() {
    let sandbox = workspace(
        "//- p/problem.yaml\nproblem_format_version: 2023-07-draft\n//- p/data/sample/1.in\n//- p/data/sample/1.ans
//- p/submissions/accepted/a.py\n//- p/submissions/accepted/b.py",
    );
    for (rule, reference) in
        [("permitted: [AC]", "a"), ("permitted: [TLE]", "b"), ("required: [WA, RTE]", "b")]
    {
        let table = format!("accepted/a.py:\n  secret/large:\n    {rule}");
        sandbox.write("p/submissions/submissions.yaml", table);
        sandbox.run("new k --from p").expect(0, "");
        let path = format!("package/submissions/accepted/{reference}.py");
        assert_eq!(sandbox.settings("k")["reference"], path, "{rule}");
    }
}

#[test]
fn a_kattis_validator_has_its_validation_time() {
    let sandbox = workspace(
        "//- p/data/sample/1.in\n//- p/data/sample/1.ans\n//- p/output_validators/v.sh\nexit 42",
    );
    for (limits, seconds) in [("", 60), ("limits:\n  validation_time: 90", 90)] {
        sandbox.write("p/problem.yaml", format!("validation: custom\n{limits}"));
        sandbox.run("new k --from p").expect(0, "");
        let workspace = Workspace::around(&sandbox.path("")).unwrap();
        let problem = Problem::load(Sources::of(&workspace.problem(Some("k")).unwrap())).unwrap();
        assert_eq!(problem.rules.helper_time, Some(std::time::Duration::from_secs(seconds)));
    }
}
