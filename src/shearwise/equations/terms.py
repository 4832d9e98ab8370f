"""Steps that several equations share. Each docstring is the step's caption in the working."""

from math import pi

from shearwise.equations.rules import within
from shearwise.equations.steps import at_least, at_most, branch, by_choice, if_given, step
from shearwise.equations.tracing import term
from shearwise.expressions.functions import sqrt
from shearwise.expressions.tree import Expression as X
from shearwise.expressions.tree import Number
from shearwise.members.derived import BOND_FACTORS

PI = step("pi", pi)
SLENDER = within("a/d", 2.5, None)


@term("MPa")
def Es() -> X:
    """modulus of the bars"""
    return Number(200_000)


@term("MPa")
def f_ck(*, fc: X, fck: X) -> X:
    """strength that a code's scope is judged by"""
    return if_given(fck, fck, fc, "")


@term("mm")
def a_cs(*, a: X, d: X) -> X:
    """M/V at the control section, d from the load"""
    return at_least(a - d, d, "M/V floor d")


@term()
def k(*, d: X) -> X:
    """size factor"""
    return at_most(1 + sqrt(200 / d), 2, "k cap 2")


@term()
def rho_l(*, rho: X) -> X:
    """steel ratio that may be counted"""
    return at_most(rho, 0.02, "rho cap 2 %")


@term("MPa")
def v_min(*, k: X, fc: X) -> X:
    """least shear stress"""
    return 0.035 * k**1.5 * sqrt(fc)


@term("mm")
def d_dg(*, dg: X, fc: X) -> X:
    """roughness of the failure zone"""
    aggregate = branch(fc > 60, dg * (60 / fc) ** 2, dg, "dg reduced above 60 MPa")
    return at_most(16 + aggregate, 40, "d_dg cap 40 mm")


@term()
def lambda_s(*, d: X) -> X:
    """size factor"""
    return at_most(sqrt(2 / (1 + 0.004 * d)), 1, "lambda_s cap 1")


@term("MPa")
def s_aci(*, fc: X) -> X:
    """root of the strength that may be counted"""
    return at_most(sqrt(fc), 8.3, "sqrt(fc) cap 8.3 MPa")


@term()
def rho_f(*, fibre: X) -> X:
    """bond factor of the fibres"""
    return by_choice(fibre, **BOND_FACTORS)


@term()
def F(*, vf: X, lf_df: X, rho_f: X) -> X:
    """fibre factor"""
    return vf * lf_df * rho_f


@term("MPa")
def v_b(*, F: X) -> X:
    """pull-out stress of the fibres"""
    return 0.41 * (4.15 * F)


@term("MPa")
def f_cu(*, fc: X) -> X:
    """cube strength, converted from the cylinder strength"""
    return fc / 0.82


@term("MPa")
def f_sp(*, f_cu: X, F: X) -> X:
    """splitting strength of the fibre concrete"""
    return f_cu / (20 - sqrt(F)) + 0.7 + sqrt(F)


@term("mm")
def u_0(*, shape: X, c: X, c2: X) -> X:
    """perimeter of the column"""
    return by_choice(shape, square=4 * c, circle=PI * c, rectangle=2 * (c + c2))


@term("mm")
def u_05(*, u_0: X, d: X) -> X:
    """control perimeter at d/2, with rounded corners"""
    return u_0 + PI * d


@term("mm")
def b_0(*, shape: X, u_0: X, d: X) -> X:
    """control perimeter at d/2, with straight sides"""
    straight = u_0 + 4 * d
    return by_choice(shape, square=straight, circle=u_0 + PI * d, rectangle=straight)
