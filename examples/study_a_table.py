"""For the researcher: from a table of tests to a report, a model and a formula.

It writes the folder first-study where it is run.
"""

import shearwise as sw

# These tests are simulated, so that the script runs offline. Give your own file in their place.
tests = sw.simulate("beam", tests=120, series=12, seed=1)

# quick=True cuts the budgets. For results that you will publish, leave out quick and skip.
study = sw.study(tests, out="first-study", quick=True, skip=["explain", "synthesise"])
print(*study.cautions, *study.findings["Accuracy"], sep="\n")

# Every table is a CSV file. The gap between these two columns is what a random split would hide.
ranking = study.table("ranking")
print(ranking[["model", "tests", "cov_series", "cov_random"]].head().to_string(index=False))

# The winner and the formula are saved with their bounds, and serve wherever a model does.
print(study.formula)
for name in ("model.json", "formula.json"):
    beam = sw.assess("beam", b=300, d=500, a=1500, rho=1.0, fc=38, model=study.folder / name)
    print(f"{name}: estimate {beam.estimate_kn:.0f} kN, lower bound {beam.lower_kn:.0f} kN")

print(f"Open {study.report} in a browser.")
