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
