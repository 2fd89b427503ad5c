import java.util.Scanner;

/** A right X/O game, as plain as a student's, for the benchmark. Multiple jumps go hop by hop. */
public class Checkers {
    private final char[][] board = new char[8][8];
    private char turn = 'x';

    public static void main(String[] arguments) {
        new Checkers().play(new Scanner(System.in));
    }

    private Checkers() {
        for (int row = 0; row < 8; row++) {
            for (int column = 0; column < 8; column++) {
                boolean isDark = (row + column) % 2 == 0;
                board[row][column] = isDark && row < 3 ? 'x' : isDark && row > 4 ? 'o' : '_';
            }
        }
    }

    private void play(Scanner input) {
        String jumper = "";
        draw();
        while (canAnyGo(1) || canAnyGo(2)) {
            System.out.println("Player " + Character.toUpperCase(turn) + " - your turn.");
            System.out.println("Type a move, e.g., 3a-4b");
            String move = input.nextLine();
            if (!move.matches("[1-8][a-h]-[1-8][a-h]") || !move.startsWith(jumper)) {
                System.out.println("Invalid move.");
                continue;
            }
            int row = move.charAt(0) - '1', column = move.charAt(1) - 'a';
            int toRow = move.charAt(3) - '1', toColumn = move.charAt(4) - 'a';
            int length = canAnyGo(2) ? 2 : 1, way = Integer.signum(toColumn - column);
            boolean fits = toRow == row + length * forward() && Math.abs(toColumn - column) == length;
            if (!fits || !canGo(row, column, way, length)) {
                System.out.println("Invalid move.");
                continue;
            }
            board[row][column] = '_';
            board[row + forward()][column + way] = '_';
            board[toRow][toColumn] = turn;
            boolean goesOn = length == 2 && (canGo(toRow, toColumn, 1, 2) || canGo(toRow, toColumn, -1, 2));
            jumper = goesOn ? move.substring(3) : "";
            turn = goesOn ? turn : opponent();
            draw();
        }
        System.out.println("Player " + Character.toUpperCase(opponent()) + " Won the Game");
    }

    private boolean canAnyGo(int length) {
        for (int square = 0; square < 64; square++) {
            if (canGo(square / 8, square % 8, 1, length) || canGo(square / 8, square % 8, -1, length)) {
                return true;
            }
        }
        return false;
    }

    private boolean canGo(int row, int column, int way, int length) {
        return holds(row, column, turn)
                && holds(row + length * forward(), column + length * way, '_')
                && (length == 1 || holds(row + forward(), column + way, opponent()));
    }

    private boolean holds(int row, int column, char content) {
        return row >= 0 && row < 8 && column >= 0 && column < 8 && board[row][column] == content;
    }

    private int forward() {
        return turn == 'x' ? 1 : -1;
    }

    private char opponent() {
        return turn == 'x' ? 'o' : 'x';
    }

    private void draw() {
        for (int row = 7; row >= 0; row--) {
            System.out.print((row + 1) + " |");
            for (char square : board[row]) {
                System.out.print(" " + square + " |");
            }
            System.out.println();
        }
        System.out.println("    a   b   c   d   e   f   g   h");
    }
}
