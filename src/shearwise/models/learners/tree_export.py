"""Rewrite each library's fitted trees as a TreeEnsemble, keeping its rule for ties."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from shearwise.models.learners.fitted.tree_ensemble import LEAF, Tree, TreeEnsemble

_LIGHTGBM_ZERO = float(np.float32(1e-35))  # it reads an input of this size, or less, as zero


def export_tree(estimator: Any) -> TreeEnsemble:
    return TreeEnsemble.from_trees([_scikit_tree(estimator, 1.0)], 0.0)


def export_forest(estimator: Any) -> TreeEnsemble:
    share = 1 / len(estimator.estimators_)
    return TreeEnsemble.from_trees([_scikit_tree(t, share) for t in estimator.estimators_], 0.0)


def export_gradient_boosting(estimator: Any) -> TreeEnsemble:
    trees = [_scikit_tree(tree, estimator.learning_rate) for tree in estimator.estimators_[:, 0]]
    return TreeEnsemble.from_trees(trees, float(estimator.init_.constant_.item()))


def _scikit_tree(estimator: Any, weight: float) -> Tree:
    tree = estimator.tree_
    value = np.where(tree.children_left < 0, weight * tree.value[:, 0, 0], tree.threshold)
    return Tree(tree.children_left, tree.children_right, tree.feature, value)


def export_xgboost(estimator: Any) -> TreeEnsemble:
    """XGBoost works in single precision throughout, and sends a tie to the right."""
    booster = json.loads(estimator.get_booster().save_raw("json"))["learner"]["gradient_booster"]
    model = booster.get("gbtree", booster)["model"]
    weights = booster.get("weight_drop") or model.get("weight_drop") or [1] * len(model["trees"])
    trees = []
    for tree, weight in zip(model["trees"], weights, strict=True):
        left = np.array(tree["left_children"])
        number = np.array(tree["split_conditions"], dtype=np.float32)
        just_below = np.nextafter(number, np.float32(-np.inf))
        value = np.where(left < 0, np.float32(weight) * number, just_below)
        trees.append(Tree(left, tree["right_children"], tree["split_indices"], value))
    offset = float(estimator.intercept_[0])
    return TreeEnsemble.from_trees(trees, offset, single_precision_sum=True)


def export_lightgbm(estimator: Any) -> TreeEnsemble:
    """LightGBM's leaves already hold the learning rate, and its first tree the offset."""
    dumped = estimator.booster_.dump_model()["tree_info"]
    return TreeEnsemble.from_trees([_lightgbm_tree(t["tree_structure"]) for t in dumped], 0.0)


def _lightgbm_tree(root: dict[str, Any]) -> Tree:
    nodes, rows = [root], []
    for node in nodes:  # The list grows as children are found.
        if "left_child" in node:
            threshold = node["threshold"]
            if threshold == -_LIGHTGBM_ZERO:
                threshold = np.nextafter(threshold, -np.inf)
            rows.append((len(nodes), len(nodes) + 1, node["split_feature"], threshold))
            nodes += [node["left_child"], node["right_child"]]
        else:
            rows.append((LEAF, LEAF, LEAF, node["leaf_value"]))
    return Tree(*zip(*rows, strict=True))


def export_catboost(estimator: Any) -> TreeEnsemble:
    # CatBoost gives its splits at full precision only through a file.
    with TemporaryDirectory() as folder:
        path = Path(folder) / "trees.json"
        estimator.save_model(str(path), format="json")
        model = json.loads(path.read_text(encoding="utf-8"))
    scale, bias = estimator.get_scale_and_bias()
    trees = [_oblivious_tree(tree, scale) for tree in model["oblivious_trees"]]
    return TreeEnsemble.from_trees(trees, float(bias))


def _oblivious_tree(tree: dict[str, Any], scale: float) -> Tree:
    """Spell out a tree that asks one question per level. Its last split is the root."""
    splits = (tree["splits"] or [])[::-1]
    per_level = 2 ** np.arange(len(splits))
    features = np.array([split["float_feature_index"] for split in splits], dtype=np.intp)
    borders = np.array([split["border"] for split in splits], dtype=np.float32)
    leaves = np.full(len(tree["leaf_values"]), LEAF)
    left = np.concatenate([2 * np.arange(leaves.size - 1) + 1, leaves])
    return Tree(
        left,
        left + 1,
        np.concatenate([np.repeat(features, per_level), leaves]),
        np.concatenate([np.repeat(borders, per_level), scale * np.array(tree["leaf_values"])]),
    )
