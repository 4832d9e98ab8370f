"""What the API returns. Numbers are in mm, MPa, kN and percent."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, JsonValue


class Response(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class _AsPrinted(Response):
    """Keeps every key that the command line prints, such as the `_kip` twins of forces."""

    model_config = ConfigDict(extra="allow")


class Refusal(Response):
    message: str
    """The cause and the fix."""
    field: str | None = None
    """The input at fault, where there is one."""


class Assumption(Response):
    value: float | str
    unit: str
    reason: str


class EquationValues(_AsPrinted):
    id: str
    title: str
    nominal_kn: float | None
    """Null where the equation does not apply."""
    design_kn: float | None
    governs: str
    design_governs: str | None
    in_scope: bool
    verified: bool
    """False where no outside value confirms the equation."""
    is_code: bool
    out_of_scope: list[str]
    remarks: list[str]
    assumed: list[str]
    notes: list[str]


class NearTest(Response):
    source: str
    series: str
    specimen: str
    inputs: dict[str, float | str]
    v_test_kn: float
    stress_mpa: float
    distance: float


class Assessment(_AsPrinted):
    """As `shearwise assess --json` prints it."""

    member: str
    inputs: dict[str, float | str]
    estimate_kn: float
    """The expected result of a test."""
    lower_kn: float
    """Exceeded by 95 % of members from a new test series."""
    design_kn: float | None
    """Null without `fck`, or outside the tested range. It is not code compliance."""
    design_note: str
    demand_kn: float | None
    utilisation: float | None
    """The demand over the learned design value."""
    in_range: bool
    warnings: list[str]
    assumed: dict[str, Assumption]
    baseline_kn: float
    contributions_kn: dict[str, float]
    """With the baseline, these add up to the estimate."""
    equations: dict[str, EquationValues]
    nearest_tests: list[NearTest]
    model: dict[str, JsonValue]
    notice: str


class Sizing(_AsPrinted):
    """As `shearwise size --json` prints it."""

    member: str
    solve: str
    by: str
    measure: str
    demand_kn: float
    found: bool
    value: float | None
    unit: str
    step: float
    capacity_kn: float | None
    """What the answer carries or, without an answer, the most that can be reached."""
    best_value: float | None
    one_step_less_kn: float | None
    searched: tuple[float, float] | None
    summary: str
    warnings: list[str]
    assessment: Assessment


class Curve(Response):
    """The lists run along `values`. A force is null where the member has none."""

    vary: str
    value: float
    """The member's own value of the input."""
    values: list[float]
    estimate_kn: list[float | None]
    lower_kn: list[float | None]
    design_kn: list[float | None]
    in_range: list[bool]
    held: str
    """What stays the same along the curve."""


class Results(Response):
    assessment: Assessment
    model_note: str
    contribution_labels: dict[str, str]
    utilisations: dict[str, float | None]
    """Of `estimate`, `lower`, `design`, and each equation's design value."""
    variable_inputs: list[str]
    curve: Curve
    sizing: Sizing | Refusal | None


class Update(Response):
    """Results or problems, never both."""

    problems: list[Refusal] = []
    results: Results | None = None


class BulkSummary(_AsPrinted):
    member: str
    model: str
    rows: int
    assessed: int
    failed: int
    skipped: int
    warnings: dict[str, int]
    """How many rows each warning applies to."""
    problems: dict[str, str]
    """The reasons of the first rows that failed."""


class JobState(Response):
    state: Literal["running", "done", "refused", "crashed", "cancelled"] = "running"
    """`refused` means that the table or the options need mending."""
    step: str = "Reading the table"
    done: int = 0
    total: int = 0
    """Of this step; 0 where it is unknown."""
    notes: list[str] = []
    """The columns and units that were used."""
    problem: Refusal | None = None
    summary: BulkSummary | None = None
    skipped_steps: dict[str, str] = {}
    """The steps of a study that could not run, and why."""


class JobStatus(JobState):
    id: str
    name: str
    files: dict[str, str]
    """Once the job is done, the address of each file that it made."""
