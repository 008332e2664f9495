import itertools
from statistics import NormalDist

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.utils.estimator_checks import check_estimator

import stsframe
import stsframe_trees
from stsframe_trees import grafting
from stsframe_trees.growing import Sample, grow, restrict
from stsframe_trees.pessimistic import estimated_errors
from stsframe_trees.reduced_error import hold_out, pruned
from stsframe_trees.tree import LEAF

seeds = st.integers(0, 10_000)


def table(seed, rows=60, missing=0.0):
    random = np.random.default_rng(seed)
    x = random.integers(8, size=(rows, 3)).astype(float)
    y = x[:, 0] + x[:, 1] * (x[:, 2] > 3) + random.normal(size=rows)
    x[random.random(x.shape) < missing] = np.nan
    return x, y


def fitted(name, x, y, **settings):
    return stsframe.build("learner", {"name": name, **settings}).fit(x, y, None)


def plain_tree(x, targets, row):
    """The mean target of `row`'s leaf in an unpruned REPTree."""

    def impurity(part):
        if targets.shape[1] == 1:
            return part.var() * len(part)
        counts = part.sum(axis=0)[part.any(axis=0)]
        return -(counts * np.log2(counts / len(part))).sum()

    best, split = 0, None
    for column, values in enumerate(x.T):
        distinct = np.unique(values)
        for cut in (distinct[1:] + distinct[:-1]) / 2:
            left = values <= cut
            gain = impurity(targets) - impurity(targets[left]) - impurity(targets[~left])
            if gain > best + 1e-8:
                best, split = gain, left == (row[column] <= cut)
    if split is None or min(split.sum(), (~split).sum()) < 2:
        return targets.mean(axis=0)
    return plain_tree(x[split], targets[split], row)


@given(seeds, st.booleans())
def test_growing_equals_its_plain_twin(seed, labels):
    x, y = table(seed, 30)
    targets = np.eye(3)[np.digitize(y, [3, 7])] if labels else y[:, None]
    rows = table(seed + 1, 3)[0]
    found = grow(Sample.of(x, targets), 2).predict(rows)
    assert np.allclose(found, [plain_tree(x, targets, row) for row in rows])


def bits(counts):
    counts = np.asarray(counts)[np.asarray(counts) > 0]
    return -(counts * np.log2(counts / counts.sum())).sum()


def plain_c45_split(x, targets):
    """The column and threshold at the root, or None. A missing value is on neither side."""
    options = []
    for column, values in enumerate(x.T):
        known = ~np.isnan(values)
        side, cuts = max(2, min(25, 0.1 * known.sum() / targets.shape[1])), []
        for cut in np.unique(values[known]):
            parts = values <= cut, values > cut
            if min(part.sum() for part in parts) >= side:
                gain = bits(targets[known].sum(0)) - sum(bits(targets[p].sum(0)) for p in parts)
                cuts.append((round(gain, 8), -cut, bits([p.sum() for p in (*parts, ~known)])))
        if cuts and (gain := max(cuts)[0] - np.log2(len(cuts))) > 1e-8:
            options.append((gain / len(x), gain / max(cuts)[2], column, -max(cuts)[1]))
    fit = [one for one in options if one[0] >= np.mean([o[0] for o in options]) - 0.001]
    return max(fit, key=lambda one: round(one[1], 7))[2:] if fit else None


@given(seeds, st.sampled_from([0, 0.15]))
def test_c45s_split_equals_its_plain_twin(seed, missing):
    x, y = table(seed, missing=missing)
    targets = np.eye(3)[np.digitize(y, [3, 7])]
    tree = grow(Sample.of(x, targets), 2, c45=True, depth=1)
    found = None if tree.left[0] == LEAF else (tree.column[0], tree.threshold[0])
    assert found == plain_c45_split(x, targets)


@given(seeds)
def test_restricting_an_order_equals_its_plain_twin(seed):
    x, y = table(seed, 12)
    order, weight = np.argsort(x.T, axis=1).astype(np.uint32, order="C"), 1.0 * (y > 5)
    assert restrict(order, weight).tolist() == [[k for k in rows if weight[k]] for rows in order]


@given(seeds)
def test_grafts_equal_their_plain_twin(seed):
    x, y = table(seed, 80)
    labels, failed = (y > 5).astype(np.int64), (x[:, 0] < 3) | (x[:, 0] > 4) | (x[:, 1] > 5)
    region = np.array([[0.5, np.inf], [-np.inf, np.inf], [-np.inf, 6.5]])
    own = ((labels[~failed] == 0).sum() + 1) / ((~failed).sum() + 2)
    expected = []
    for column, (low, high) in enumerate(region):
        inside = (low < x[:, column]) & (x[:, column] <= high)
        for sign in 1, -1:
            values, cuts = sign * x[:, column], []
            for near, far in itertools.pairwise(np.unique(values[inside])):
                taken = inside & (values <= near)
                if failed[taken].all():
                    hits, n = np.bincount(labels[taken]), taken.sum()
                    support = (hits.max() + 1) / (n + 2)
                    cuts.append((support, -n, hits.max(), sign * (near + far) / 2, hits.argmax()))
            if cuts:
                support, less, right, cut, label = max(cuts)
                if (right - 0.5 + less * own) / np.sqrt(-less * own * (1 - own)) > 1.64:
                    expected.append((support, column, cut, sign < 0, label))
    columns = np.ascontiguousarray(x.T)
    order = np.argsort(columns, axis=1).astype(np.uint32)
    found = grafting._cuts(columns, order, labels, np.ones(80), failed, region, 0, 2)
    assert np.array(found) == pytest.approx(np.array(expected))


def plain_descent(tree, row, node=0):
    if tree.left[node] == LEAF:
        return tree.value[node]
    value = row[tree.column[node]]
    share = tree.share[node] if np.isnan(value) else float(value <= tree.threshold[node])
    sides = (tree.left[node], share), (tree.right[node], 1 - share)
    return sum(part * plain_descent(tree, row, child) for child, part in sides if part)


@given(seeds)
def test_descent_equals_its_plain_twin_and_contributions_add_up(seed):
    x, y = table(seed, missing=0.15)
    learner = fitted("reptree", x, y)
    scores = learner.predict(x)
    assert np.allclose(scores, [plain_descent(learner.tree_, row)[0] for row in x])
    assert np.allclose(learner.contributions(x).sum(axis=1), scores)
    assert np.array_equal(scores[:5], [learner.predict(row[None])[0] for row in x[:5]])


def test_a_missing_value_goes_down_both_branches_by_weight():
    x, y = np.repeat([[0.0], [1.0]], [6, 2], axis=0), np.repeat([0.0, 8.0], [6, 2])
    assert fitted("reptree", x, y, prune=False).predict(np.array([[np.nan]])) == [2]


def test_reptree_makes_a_leaf_rather_than_take_the_second_best_cut():
    x, y = np.arange(6.0)[:, None], np.array([0, 0, 0, 1, 1, 50.0])
    assert len(fitted("reptree", x, y, prune=False).tree_.left) == 1


def test_pruning_keeps_only_splits_that_help_on_held_out_rows():
    x, targets = np.arange(4.0)[:, None], np.array([[0], [0], [2], [2.0]])
    tree = grow(Sample.of(x, targets), 2)
    assert len(pruned(tree, x, targets).left) == 3
    assert len(pruned(tree, x, targets[::-1]).left) == 1
    assert len(pruned(tree, x[:1], np.array([[0.5]])).left) == 1  # a tie


def test_leaves_are_backfitted_on_all_the_rows():
    x, y = table(0, 300)
    scores = fitted("reptree", x, y).predict(x)
    assert 3 < len(set(scores)) < len(set(fitted("reptree", x, y, prune=False).predict(x)))
    assert all(score == pytest.approx(y[scores == score].mean()) for score in set(scores))


def test_the_held_out_fold_is_stratified():
    targets = np.eye(2)[np.repeat([0, 1], [27, 3])]
    assert targets[hold_out(targets, 3, seed=4)[1]].sum(axis=0).tolist() == [9, 1]


@given(st.integers(2, 50), st.integers(0, 50))
def test_estimated_errors_equal_their_plain_twin(right, wrong):
    n, e, z = right + wrong, min(right, wrong), NormalDist().inv_cdf(0.75)
    limit = estimated_errors(np.array([[right, wrong]], float), 0.25, z) / n
    if e:  # Wilson's limit is the rate from which the observed one is z deviations away
        assert limit - (e + 0.5) / n == pytest.approx(z * np.sqrt(limit * (1 - limit) / n))
    else:
        assert (1 - limit) ** n == pytest.approx(0.25)


@pytest.mark.parametrize("missing", [0, 0.1])
def test_grafts_change_only_empty_regions(missing):
    random = np.random.default_rng(0)
    x = random.random((3000, 25))
    y = (x[:, :3].sum(axis=1) + random.normal(0, 0.3, len(x))).round().clip(1, 2).astype(int) - 1
    x[random.random(x.shape) < missing] = np.nan
    plain, grafted = (fitted("j48graft", x[:600], y[:600], graft=on) for on in (False, True))
    assert np.allclose(plain.predict_proba(x[:600]), grafted.predict_proba(x[:600]))
    assert (plain.predict(x[600:]) != grafted.predict(x[600:])).any()


@pytest.mark.parametrize(
    "name, value", [("left", 0), ("right", 10**6), ("column", 3), ("column", -1)]
)
def test_a_damaged_tree_is_refused(name, value):
    learner = fitted("reptree", *table(0))
    state = learner.get_state()
    state["tree"][name][0] = value
    with pytest.raises(stsframe.UserError, match="damaged"):
        stsframe.clone(learner).set_state(state)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("name", stsframe_trees.__all__)
def test_estimators_pass_scikit_learns_checks(name):
    check_estimator(getattr(stsframe_trees, name)())
