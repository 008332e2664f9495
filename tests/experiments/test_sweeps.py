import pytest

LAUNCHERS = {
    "basic": [],
    "joblib": ["hydra/launcher=joblib", "hydra.launcher.n_jobs=2"],
    "submitit": ["hydra/launcher=submitit_local"],
}


@pytest.mark.parametrize("launcher", LAUNCHERS)
def test_a_sweep_ends_in_one_table_and_survives_a_failed_job(cli, tmp_path, launcher):
    # `raw` takes one column, and the demo has 21.
    done = cli("-m", "learner=raw,linear,svr", "hydra.sweep.dir=out", *LAUNCHERS[launcher], code=2)
    assert done.stdout.count("task=demo") == 1
    assert "learner=linear" in done.stdout and "learner=svr" in done.stdout
    assert "the job learner=raw failed" in done.stderr and "1 of 3 jobs failed" in done.stderr
    assert sorted(path.parent.name for path in tmp_path.glob("out/*/metrics.json")) == ["1", "2"]


def test_a_misspelt_choice_stops_a_sweep_before_any_job(cli, tmp_path):
    assert "unknown learner 'svm'" in cli("-m", "learner=linear,svm", code=2).stderr
    assert not list(tmp_path.rglob("metrics.json"))


def test_tuning_tests_only_the_winner_with_all_its_seeds(run, figures, tmp_path):
    sweep = ["features=[neg],[sm,neg]", "seed=1,2", "folds=2", "hydra.sweep.dir=out"]
    done = run("-m", *sweep, "--test-best")
    assert done.out.index("validation split") < done.out.index("test split")
    assert "testing the best, features=[sm,neg]" in done.err
    splits = {p.parent: figures(p.parent)["split"] for p in tmp_path.glob("out/**/metrics.json")}
    tested = sorted(folder for folder, split in splits.items() if split == "test")
    assert (len(splits), tested) == (6, [tmp_path / f"out/test-demo/{job}" for job in (0, 1)])
    assert figures(tested[0])["mean"]["pearson"] > 0.9
    header = run("compare", "out").out.splitlines()[1]
    assert header.split() == ["run", "demo", "(validation)", "demo", "(test)"]
    assert run("repeat", "out", "-o", "again").err.count("predictions are the same") == 6


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ([], "must not choose on the test set"),
        (["folds=2,null"], "must not choose on the test set"),
        (["task=custom", "task.file=answers.csv", "task.target=grade"], "needs a test set"),
    ],
)
def test_tuning_is_refused_before_any_job(run, tmp_path, more, message):
    assert message in run("-m", "learner=linear,svr", *more, "--test-best", code=2).err
    assert not list(tmp_path.rglob("metrics.json"))


def test_a_sweep_over_files_has_a_column_for_each(run, yes_no):
    files = ["task.file=train.tsv,test.tsv", "task.target=same", "folds=2"]
    header = run("-m", "task=custom", "run=demo/demo", *files).out.splitlines()[1]
    assert "custom file=train.tsv (validation)" in header and "custom file=test.tsv" in header


def test_a_sweep_over_sizes_draws_the_learning_curve(run, tmp_path):
    run("-m", "train_size=30,0.5", "folds=2", "hydra.sweep.dir=out")
    page = (tmp_path / "out/learning_curve.html").read_text("utf-8")
    assert "30 pairs: 0." in page and "50 pairs: 0." in page
