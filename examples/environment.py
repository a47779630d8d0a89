"""An agent learns tic-tac-toe against the solver, in the loop of a Gymnasium-style environment.

It needs neither Gymnasium nor PettingZoo: python3 examples/environment.py
"""

import argparse
import collections
import random
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

import inarow

Observation = NDArray[np.int8]
Info = dict[str, Any]
Level = Literal["perfect"] | int


class AgainstSolver:
    """The agent plays either side by chance, and sees its stones and then the opponent's."""

    def __init__(self, game: str, level: Level) -> None:
        self.solver, self.level = inarow.Solver(game), level
        self.chance = random.Random()

    def reset(self, seed: int | None = None) -> tuple[Observation, Info]:
        if seed is not None:
            self.chance.seed(seed)
        self.board = inarow.Board(game=self.solver.game)
        self.side = self.chance.choice("xo")
        if self.side == "o":
            self._let_opponent_move()
        return self._observe()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        self.board = self.board.play(action)
        if not self.board.finished:
            self._let_opponent_move()
        winner = self.board.winner
        reward = 0.0 if winner is None else 1.0 if winner == self.side else -1.0
        observation, info = self._observe()
        return observation, reward, self.board.finished, False, info

    def _let_opponent_move(self) -> None:
        seed = self.chance.getrandbits(32)
        self.board = self.board.play(self.solver.best_move(self.board, level=self.level, seed=seed))

    def _observe(self) -> tuple[Observation, Info]:
        cells = self.board.cells
        marks = (1, 2) if self.side == "x" else (2, 1)
        planes = np.stack([cells == mark for mark in marks], axis=-1).astype(np.int8)
        return planes, {"legal_actions": self.board.moves}


class Agent:
    """It keeps the mean reward that has followed each action in each position."""

    def __init__(self) -> None:
        self.totals: dict[tuple[bytes, int], float] = collections.defaultdict(float)
        self.visits: collections.Counter[tuple[bytes, int]] = collections.Counter()
        self.chance = random.Random(1)

    def play(self, environment: AgainstSolver, seed: int, exploration: float) -> float:
        observation, info = environment.reset(seed)
        taken, terminated = [], False
        while not terminated:
            choices = [(observation.tobytes(), action) for action in info["legal_actions"]]
            explores = self.chance.random() < exploration
            taken.append(self.chance.choice(choices) if explores else max(choices, key=self._mean))
            observation, reward, terminated, _, info = environment.step(taken[-1][1])
        for choice in taken:
            self.totals[choice] += reward
            self.visits[choice] += 1
        return reward

    def _mean(self, choice: tuple[bytes, int]) -> float:
        # One win is made up, so that what has not been tried looks good.
        return (self.totals[choice] + 1) / (self.visits[choice] + 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=5000, help="for each level")
    episodes = parser.parse_args().episodes
    agent = Agent()
    levels: list[Level] = [1, 2, "perfect"]
    for level in levels:
        environment = AgainstSolver("tictactoe", level)
        for seed in range(episodes):
            agent.play(environment, seed, exploration=0.1)
        rewards = [agent.play(environment, episodes + seed, exploration=0) for seed in range(100)]
        won, drawn, lost = (rewards.count(reward) for reward in (1, 0, -1))
        print(f"Against level {level}: {won} won, {drawn} drawn, {lost} lost")


if __name__ == "__main__":
    main()
