// A plain solution of the exercise, for tests/cli/mutants.rs to change one token at a time.
#include <stdio.h>
#include <string.h>

enum player { NOBODY, RED, BLACK };
enum rank { PAWN, KING };
struct piece { enum player player; enum rank rank; };

struct piece board[50][8][8];
enum player turn[50];
int levels;
long valid, invalid;
FILE *out;

void load(int count) {
    levels = count;
    for (int level = 0; level < levels; level++) {
        turn[level] = RED;
        for (int y = 0; y < 8; y++)
            for (int x = 0; x < 8; x++) {
                board[level][y][x].player = NOBODY;
                board[level][y][x].rank = PAWN;
                if ((x + y) % 2 == 0 && y < 3) board[level][y][x].player = BLACK;
                if ((x + y) % 2 == 0 && y > 4) board[level][y][x].player = RED;
            }
    }
}

int is_legal(int level, enum player player, int x1, int y1, int x2, int y2) {
    if (player != turn[level]) return 0;
    if (x1 < 0 || x1 > 7 || y1 < 0 || y1 > 7) return 0;
    if (x2 < 0 || x2 > 7 || y2 < 0 || y2 > 7) return 0;
    if (board[level][y1][x1].player != player) return 0;
    if (board[level][y2][x2].player != NOBODY) return 0;
    if (board[level][y1][x1].rank == PAWN) {
        if (player == RED && y2 > y1) return 0;
        if (player == BLACK && y2 < y1) return 0;
    }
    int dx = x2 > x1 ? x2 - x1 : x1 - x2;
    int dy = y2 > y1 ? y2 - y1 : y1 - y2;
    if (dx == 1 && dy == 1) return 1;
    if (dx != 2 || dy != 2) return 0;
    enum player jumped = board[level][(y1 + y2) / 2][(x1 + x2) / 2].player;
    return jumped != NOBODY && jumped != player;
}

void move(int level, enum player player, int x1, int y1, int x2, int y2) {
    if (!is_legal(level, player, x1, y1, x2, y2)) {
        invalid++;
        return;
    }
    board[level][y2][x2] = board[level][y1][x1];
    board[level][y1][x1].player = NOBODY;
    if (y2 - y1 == 2 || y1 - y2 == 2) board[level][(y1 + y2) / 2][(x1 + x2) / 2].player = NOBODY;
    if (player == RED && y2 == 0) board[level][y2][x2].rank = KING;
    if (player == BLACK && y2 == 7) board[level][y2][x2].rank = KING;
    turn[level] = player == RED ? BLACK : RED;
    valid++;
}

void print(int level) {
    for (int y = 7; y >= 0; y--) {
        for (int x = 0; x < 8; x++) {
            if (board[level][y][x].player == NOBODY) fputs("bl ", out);
            else if (board[level][y][x].player == RED) fputs(board[level][y][x].rank == KING ? "rk " : "rp ", out);
            else fputs(board[level][y][x].rank == KING ? "bk " : "bp ", out);
        }
        fputs("\n", out);
    }
    fputs("\n", out);
}

void quit(void) {
    long pawns = 0, kings = 0;
    for (int level = 0; level < levels; level++)
        for (int y = 0; y < 8; y++)
            for (int x = 0; x < 8; x++) {
                if (board[level][y][x].player == NOBODY) continue;
                if (board[level][y][x].rank == KING) kings++;
                else pawns++;
            }
    fprintf(out, "Total Valid Moves:\n%ld\nTotal Invalid Moves:\n%ld\n", valid * 1L, invalid * 1L);
    fprintf(out, "Total Pawns at Quit:\n%ld\nTotal Kings at Quit:\n%ld\n", pawns * 1L, kings * 1L);
}

int main(void) {
    FILE *in = fopen("checkers_in.dat", "r");
    out = fopen("checkers_out.dat", "a");
    char line[4096], word[16], colour[16];
    int number, x1, y1, x2, y2;
    while (fgets(line, sizeof line, in)) {
        if (sscanf(line, "%15s %d %15s %d %d %d %d", word, &number, colour, &x1, &y1, &x2, &y2) < 1) continue;
        if (!strcmp(word, "load")) load(number);
        if (!strcmp(word, "move")) move(number - 1, strcmp(colour, "red") ? BLACK : RED, x1 - 1, y1 - 1, x2 - 1, y2 - 1);
        if (!strcmp(word, "print")) print(number - 1);
        if (!strcmp(word, "quit")) break;
    }
    quit();
}
