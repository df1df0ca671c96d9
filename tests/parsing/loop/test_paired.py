import numpy as np
import pytest
from scipy.stats import permutation_test

from parsing.paired import Comparison, chance


@pytest.mark.parametrize("seed", range(4))
def test_the_chance_is_that_of_an_exact_permutation_test(seed):
    differences = np.random.default_rng(seed).integers(-2, 5, 12)
    side = "greater" if differences.sum() > 0 else "less"
    exact = permutation_test([differences], np.sum, permutation_type="samples", alternative=side)
    assert chance(differences) == pytest.approx(exact.pvalue, abs=0.015)
    assert chance(-differences) == chance(differences)


def test_a_clear_loss_is_both_large_and_unlikely():
    assert Comparison(100, las=80, rival_las=82, p=0.01).clearly_worse
    assert not Comparison(100, las=80, rival_las=80.5, p=0.01).clearly_worse
    assert not Comparison(5, las=60, rival_las=80, p=0.2).clearly_worse
