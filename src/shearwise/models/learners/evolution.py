"""The two population searches of Ly et al. (2020), over genes between -1 and 1.

Each generation is one array: it is bred in a few array operations and costed in one call.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Genes = NDArray[np.float32]
Cost = Callable[[Genes], NDArray[np.float32]]

_GENE_RANGE = 2.0
# The paper does not state the next two.
_BLEND_OVERSHOOT = 1.0
_MUTATION_SCALE = 0.003


class Generation(NamedTuple):
    """The best individual so far, and how many were costed to find it."""

    best: Genes
    cost: float
    evaluations: int


def genetic_search(
    cost: Cost,
    genes: int,
    rng: np.random.Generator,
    *,
    population: int,
    offspring: int,
    crossover_probability: float,
    mutants: int,
    mutation_probability: float,
) -> Iterator[Generation]:
    """Real-coded genetic algorithm: parents by roulette on linear rank, and the fittest survive."""
    pool = _symmetric(rng, population, genes)
    pool, costs = _fittest(pool, cost(pool), population)
    wheel = np.cumsum(np.arange(population, 0, -1))
    evaluations = population
    while True:
        yield Generation(pool[0], float(costs[0]), evaluations)
        spins = rng.random(2 * offspring + mutants) * wheel[-1]
        parents = pool[np.searchsorted(wheel, spins)]
        young, mates = parents[offspring:], parents[:offspring]
        children, mutated = young[:offspring], young[offspring:]
        blend = 0.5 + (0.5 + _BLEND_OVERSHOOT) * _symmetric(rng, offspring, genes)
        blend *= rng.random(blend.shape, dtype=np.float32) < crossover_probability
        children += blend * (mates - children)
        # Cauchy steps: most genes are nudged and a few leap, so no schedule has to be tuned.
        jump = _MUTATION_SCALE * np.tan(np.pi / 2 * _symmetric(rng, mutants, genes))
        mutated += jump * (rng.random(jump.shape, dtype=np.float32) < mutation_probability)
        np.clip(young, -1, 1, out=young)
        pool, costs = _fittest(
            np.concatenate([pool, young]), np.concatenate([costs, cost(young)]), population
        )
        evaluations += len(young)


def firefly_search(
    cost: Cost,
    genes: int,
    rng: np.random.Generator,
    *,
    population: int,
    absorption: float,
    attraction: float,
    mutation: float,
    mutation_damping: float,
    mutation_range: float,
) -> Iterator[Generation]:
    """Firefly algorithm: each firefly tries a flight to every brighter one and keeps its best."""
    swarm = _symmetric(rng, population, genes)
    swarm, costs = _fittest(swarm, cost(swarm), population)
    dim, bright = np.tril_indices(population, -1)
    evaluations = population
    while True:
        yield Generation(swarm[0], float(costs[0]), evaluations)
        mutation *= mutation_damping
        flights = swarm[dim]
        gap = swarm[bright] - flights
        squared_distance = np.einsum("ij,ij->i", gap, gap) / (_GENE_RANGE**2 * genes)
        gap *= attraction * np.exp(-absorption * squared_distance)[:, None]
        flights += gap * rng.random(gap.shape, dtype=np.float32)
        flights += mutation * mutation_range * _GENE_RANGE * _symmetric(rng, *gap.shape)
        np.clip(flights, -1, 1, out=flights)
        outcomes = np.full((population, population), np.inf, dtype=np.float32)
        outcomes[dim, bright] = cost(flights)
        first_flight = np.searchsorted(dim, np.arange(1, population))
        kept = flights[first_flight + outcomes[1:].argmin(axis=1)]
        swarm, costs = _fittest(
            np.concatenate([swarm, kept]),
            np.concatenate([costs, outcomes[1:].min(axis=1)]),
            population,
        )
        evaluations += len(flights)


def _symmetric(rng: np.random.Generator, rows: int, genes: int) -> Genes:
    """Uniform numbers between -1 and 1."""
    return 2 * rng.random((rows, genes), dtype=np.float32) - 1


def _fittest(pool: Genes, costs: NDArray[np.float32], count: int) -> tuple[Genes, Genes]:
    order = np.argsort(costs, kind="stable")[:count]
    return pool[order], costs[order]
