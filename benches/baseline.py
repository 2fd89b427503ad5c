"""The exercise in plain Python, for the benchmark."""

boards, turns, counts = [], [], [0, 0]


def fresh():
    return {(x, y): "rp" if y > 5 else "bp" for x in range(1, 9) for y in (1, 2, 3, 6, 7, 8) if (x + y) % 2 == 0}


def move(level, colour, x1, y1, x2, y2):
    board, side = boards[level], colour[0]
    piece, far = board.get((x1, y1), "  "), abs(x2 - x1)
    if turns[level] != side or piece[0] != side or not (1 <= x2 <= 8 and 1 <= y2 <= 8) or (x2, y2) in board:
        return False
    if far != abs(y2 - y1) or far > 2 or (piece[1] == "p" and (y2 < y1) != (side == "r")):
        return False
    if far == 2:
        over = ((x1 + x2) // 2, (y1 + y2) // 2)
        if board.get(over, side)[0] == side:
            return False
        del board[over]
    del board[x1, y1]
    board[x2, y2] = side + "k" if y2 == (1 if side == "r" else 8) else piece
    turns[level] = "b" if side == "r" else "r"
    return True


with open("checkers_in.dat") as script, open("checkers_out.dat", "a") as out:
    for line in script:
        match line.split():
            case ["load", count]:
                boards, turns = [fresh() for _ in range(int(count))], ["r"] * int(count)
            case ["move", level, colour, *squares]:
                counts[0 if move(int(level) - 1, colour, *map(int, squares)) else 1] += 1
            case ["print", level]:
                for y in range(8, 0, -1):
                    print(*(boards[int(level) - 1].get((x, y), "bl") for x in range(1, 9)), file=out)
                print(file=out)
            case ["quit"]:
                counts += [sum(piece[1] == rank for board in boards for piece in board.values()) for rank in "pk"]
                for label, count in zip(["Valid Moves", "Invalid Moves", "Pawns at Quit", "Kings at Quit"], counts):
                    print(f"Total {label}:\n{count}", file=out)
