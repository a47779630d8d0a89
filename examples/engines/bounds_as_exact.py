"""FAULTY: remembers each result of alpha-beta as if it were the position's score.

A result outside the window is only a bound, and may be wrong under the next window.
"""

from alphabeta import INFINITY, best_child, final_score, serve


def choose(board: str) -> int:
    table: dict[str, int] = {}

    def search(position: str, alpha: int, beta: int) -> int:
        if position not in table:
            score = final_score(position)
            table[position] = (
                best_child(position, alpha, beta, search)[0] if score is None else score
            )
        return table[position]

    return best_child(board, -INFINITY, INFINITY, search)[1]


if __name__ == "__main__":
    serve(choose)
