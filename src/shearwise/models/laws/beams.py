"""Beams without stirrups: the stronger of diagonal cracking and a direct strut, plus fibres."""

from collections.abc import Mapping

import numpy as np

from shearwise.members import Columns, FloatArray
from shearwise.members.derived import fibre_factor
from shearwise.models.laws.law import Constants, Law, Prior, size_effect, step, stronger

# Stresses are for fc = 35 MPa, rho = 1.5 % and d = 300 mm.
_PLAIN = {
    # At a/d = 3, from EN 1992-1-1:2023. Its exponent on a/d is 1/6, and Zsutty's is 1/3.
    "crack": Prior(1.2, 0.2),
    "crack_fc": Prior(1 / 3, 0.3),
    "crack_rho": Prior(1 / 3, 0.3),
    "crack_span": Prior(0.25, 0.4),
    # The 250 mm of ACI 318-19. Held firmly: few tests are large enough to show it.
    "transition_depth": Prior(250.0, 0.15),
    # At a/d = 1, from Zsutty's short-span form. The exponents are those of a strut with an
    # effectiveness of fc^(-1/3), as deep as the elastic compression zone, at an angle of d/a.
    "strut": Prior(4.4, 0.3),
    "strut_fc": Prior(0.55, 0.3),
    "strut_rho": Prior(0.4, 0.3),
    "strut_angle": Prior(0.8, 0.4),
    "strut_size": Prior(0.2, 0.4),
    "strut_fy": Prior(0.1, 0.7),
    # Kani's valley: from this a/d the diagonal crack cuts the strut.
    "valley": Prior(2.5, 0.15),
    "steep_fc": Prior(0.15, 0.7),
    "breadth": Prior(0.05, 0.7),
}
_FIBRES = {
    # What fibres add to a 1.2 MPa beam, per MPa of residual strength: fib Model Code 2010 and
    # Narayanan and Darwish both give about 0.2, shared here between dosage and measurement.
    "fibre_dosage": Prior(0.11, 0.4),
    "fibre_residual": Prior(0.11, 0.4),
    # 0 would add a fixed stress, as Narayanan and Darwish do; 1 would multiply, as the Code does.
    "fibre_coupling": Prior(0.5, 0.3),
}


def _plain_stress(x: Columns, k: Constants, departure: FloatArray | float) -> FloatArray:
    d, fc, rho = x["d"], x["fc"] / 35, x["rho"] / 0.015
    span = x["a"] / d
    crack = k["crack"] * fc ** k["crack_fc"] * rho ** k["crack_rho"] * (3 / span) ** k["crack_span"]
    size = size_effect(d, k["transition_depth"]) / size_effect(300, k["transition_depth"])

    # Plates wider than d/4 shorten the strut.
    plates = (x["w_load"] + x["w_support"]) / (2 * d) if "w_load" in x else 0.25
    reach = np.maximum(span - 0.75 * (plates - 0.25), 0.1)
    steepness = 2 / (1 + reach**2)
    strut = (
        k["strut"]
        * rho ** k["strut_rho"]
        * (300 / d) ** k["strut_size"]
        * (x["b"] / d * 2) ** k["breadth"]
        * (x["fy"] / 500) ** k["strut_fy"]
        * fc ** (k["strut_fc"] + k["steep_fc"] * (steepness - 1))
        * (steepness ** k["strut_angle"] * (1 - step(reach, k["valley"])))
    )
    return stronger(crack * size, strut) * departure


def _plain(x: Columns, k: Constants, departure: FloatArray | float) -> FloatArray:
    return _plain_stress(x, k, departure) * (x["b"] * x["d"])


def _with_fibres(x: Columns, k: Constants, departure: FloatArray | float) -> FloatArray:
    plain = _plain_stress(x, k, departure)
    expected_residual = 6.0 * fibre_factor(x) ** 0.7
    bridging = k["fibre_dosage"] * expected_residual + k["fibre_residual"] * x["fr3"]
    return (plain + bridging * (plain / 1.2) ** k["fibre_coupling"]) * (x["b"] * x["d"])


def _slopes(k: Mapping[str, float]) -> dict[str, tuple[float, float]]:
    return {
        "ln a/d": (-1.0, k["crack_span"]),
        "ln d": (-0.2, 0.1),
        "ln b/d": (-0.2, 0.2),
        "ln fc": (-0.7 * min(k["crack_fc"], k["strut_fc"]), 0.4),
        "ln rho": (-0.7 * min(k["crack_rho"], k["strut_rho"]), 0.4),
    }


_DRIFT = {"ln a/d": 0.2, "ln d": 0.15, "ln b/d": 0.1, "ln fc": 0.15, "ln rho": 0.1}
_REGIMES = {
    "short": lambda x: 1 - step(x["a"] / x["d"], 3.0),
    "high strength": lambda x: 1 - 1 / (1 + (x["fc"] / 50) ** 4),
}

BEAM = Law(_PLAIN, _plain, _slopes, _DRIFT, _REGIMES)
SFRC_BEAM = Law(_PLAIN | _FIBRES, _with_fibres, _slopes, _DRIFT | {"F": 0.15}, _REGIMES | {"fibres": lambda x: 1 - 0.1 / (0.1 + fibre_factor(x))})
