import json

import numpy as np
import pandas as pd
import pytest

from reprodesk.robustness import parallel


@pytest.fixture(autouse=True)
def one_process(monkeypatch):
    """However slow the machine, only the tests of the pool start one."""
    monkeypatch.setattr(parallel, "START_SECONDS", 1e9)


@pytest.fixture
def figures(cli):
    """Runs a command that should succeed, and returns its JSON."""

    def run(*args):
        result = cli(*args, "--json")
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    return run


@pytest.fixture
def refusal(cli):
    """Runs a command that should be refused, and returns its one line."""

    def run(*args):
        result = cli(*args)
        assert result.exit_code != 0
        assert len(result.stderr.splitlines()) == 1
        return result.stderr

    return run


@pytest.fixture
def sites():
    """y rises by 0.5 per unit of x within each of six sites, and falls across them."""
    random = np.random.default_rng(1)
    site = np.repeat(np.arange(6), 25)
    x, age = site * 2 + random.normal(size=150), random.normal(40, 10, 150)
    y = 0.5 * x - 3 * site + 0.02 * age + random.normal(0, 0.5, 150)
    arm = random.choice(["drug", "placebo", "none given"], 150)
    return pd.DataFrame({"y": y, "x": x, "age": age, "arm": arm, "site": site}).round(4)


@pytest.fixture
def saved(tmp_path):
    def save(table, name="data.csv", **options):
        table.to_csv(tmp_path / name, index=False, **options)
        return tmp_path / name

    return save
