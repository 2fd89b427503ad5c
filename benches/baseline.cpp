// The benchmark's baseline: the exercise solved as it asks a student to, with a
// three-dimensional array of structs, getline and a stringstream for each line.
// It ends lines with '\n', not std::endl, so it is not slowed by flushing.

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>

enum Player { NOBODY, RED, BLACK };
enum Kind { PAWN, KING };

struct Piece {
    Player player;
    Kind kind;
};

const int MAX_LEVELS = 50;
const int SIZE = 8;

Piece boards[MAX_LEVELS][SIZE][SIZE];
Player turn[MAX_LEVELS];
int levels = 0;

void load(int count) {
    levels = count;
    for (int level = 0; level < levels; level++) {
        turn[level] = RED;
        for (int y = 0; y < SIZE; y++) {
            for (int x = 0; x < SIZE; x++) {
                Player player = y < 3 ? BLACK : y > 4 ? RED : NOBODY;
                boards[level][y][x] = {(x + y) % 2 == 0 ? player : NOBODY, PAWN};
            }
        }
    }
}

bool onBoard(int x, int y) {
    return x >= 0 && x < SIZE && y >= 0 && y < SIZE;
}

bool move(int level, Player player, int x1, int y1, int x2, int y2) {
    if (level < 0 || level >= levels || turn[level] != player) return false;
    if (!onBoard(x1, y1) || !onBoard(x2, y2)) return false;
    Piece &from = boards[level][y1][x1];
    Piece &to = boards[level][y2][x2];
    if (from.player != player || to.player != NOBODY) return false;

    int distance = std::abs(x2 - x1);
    if (distance != std::abs(y2 - y1) || distance > 2) return false;
    if (from.kind == PAWN && (y2 < y1) != (player == RED)) return false;
    Player opponent = player == RED ? BLACK : RED;
    if (distance == 2) {
        Piece &jumped = boards[level][(y1 + y2) / 2][(x1 + x2) / 2];
        if (jumped.player != opponent) return false;
        jumped.player = NOBODY;
    }

    to = from;
    from.player = NOBODY;
    if (y2 == (player == RED ? 0 : SIZE - 1)) to.kind = KING;
    turn[level] = opponent;
    return true;
}

void print(std::ofstream &out, int level) {
    if (level < 0 || level >= levels) return;
    for (int y = SIZE - 1; y >= 0; y--) {
        for (int x = 0; x < SIZE; x++) {
            Piece piece = boards[level][y][x];
            switch (piece.player) {
                case NOBODY: out << "bl"; break;
                case RED: out << (piece.kind == KING ? "rk" : "rp"); break;
                case BLACK: out << (piece.kind == KING ? "bk" : "bp"); break;
            }
            out << (x < SIZE - 1 ? ' ' : '\n');
        }
    }
    out << '\n';
}

int count(Kind kind) {
    int found = 0;
    for (int level = 0; level < levels; level++) {
        for (int y = 0; y < SIZE; y++) {
            for (int x = 0; x < SIZE; x++) {
                Piece piece = boards[level][y][x];
                if (piece.player != NOBODY && piece.kind == kind) found++;
            }
        }
    }
    return found;
}

int main() {
    std::ifstream in("checkers_in.dat");
    std::ofstream out("checkers_out.dat", std::ios::app);
    long valid = 0, invalid = 0;
    std::string line;
    while (std::getline(in, line)) {
        std::stringstream fields(line);
        std::string command, colour;
        int level = 0, x1 = 0, y1 = 0, x2 = 0, y2 = 0;
        fields >> command;
        if (command == "move") {
            fields >> level >> colour >> x1 >> y1 >> x2 >> y2;
            Player player = colour == "red" ? RED : BLACK;
            if (move(level - 1, player, x1 - 1, y1 - 1, x2 - 1, y2 - 1)) valid++;
            else invalid++;
        } else if (command == "print") {
            fields >> level;
            print(out, level - 1);
        } else if (command == "load") {
            fields >> level;
            load(level);
        } else if (command == "quit") {
            out << "Total Valid Moves:\n" << valid << '\n';
            out << "Total Invalid Moves:\n" << invalid << '\n';
            out << "Total Pawns at Quit:\n" << count(PAWN) << '\n';
            out << "Total Kings at Quit:\n" << count(KING) << '\n';
            break;
        }
    }
}
