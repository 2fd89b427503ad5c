# pip install pydraughts
# checkers-batch test --protocol moves -- python3 pydraughts_adapter.py
import sys
from draughts import Board

for line in sys.stdin:
    board = Board(variant="english", fen=line.strip())
    print(*(("x" if move.has_captures else "-").join(map(str, move.steps_move)) for move in board.legal_moves()))
