import java.io.*;
import java.util.*;

/** The exercise in plain Java, for the benchmark. */
public class Baseline {
    private static String[][][] boards = {};
    private static char[] turns = {};

    public static void main(String[] arguments) throws IOException {
        long valid = 0, invalid = 0;
        try (BufferedReader in = new BufferedReader(new FileReader("checkers_in.dat"));
                PrintWriter out = new PrintWriter(new FileWriter("checkers_out.dat", true))) {
            for (String line; (line = in.readLine()) != null; ) {
                StringTokenizer words = new StringTokenizer(line);
                String command = words.hasMoreTokens() ? words.nextToken() : "";
                if (command.equals("load")) {
                    load(number(words));
                } else if (command.equals("print")) {
                    String[][] board = boards[number(words) - 1];
                    for (int y = 7; y >= 0; y--) out.println(String.join(" ", board[y]));
                    out.println();
                } else if (command.equals("move")) {
                    int level = number(words) - 1;
                    char side = words.nextToken().charAt(0);
                    if (move(level, side, number(words) - 1, number(words) - 1, number(words) - 1, number(words) - 1)) valid++;
                    else invalid++;
                } else if (command.equals("quit")) {
                    String[] labels = {"Valid Moves", "Invalid Moves", "Pawns at Quit", "Kings at Quit"};
                    long[] totals = {valid, invalid, count('p'), count('k')};
                    for (int index = 0; index < 4; index++) {
                        out.append("Total ").append(labels[index]).println(':');
                        out.println(totals[index]);
                    }
                }
            }
        }
    }

    private static int number(StringTokenizer words) {
        return Integer.parseInt(words.nextToken());
    }

    private static void load(int levels) {
        boards = new String[levels][8][8];
        turns = new char[levels];
        Arrays.fill(turns, 'r');
        for (String[][] board : boards)
            for (int y = 0; y < 8; y++)
                for (int x = 0; x < 8; x++) board[y][x] = (x + y) % 2 == 1 || y == 3 || y == 4 ? "bl" : y < 3 ? "bp" : "rp";
    }

    private static boolean move(int level, char side, int x1, int y1, int x2, int y2) {
        if (turns[level] != side || ((x1 | y1 | x2 | y2) & ~7) != 0) return false;
        String[][] board = boards[level];
        String piece = board[y1][x1];
        int far = Math.abs(x2 - x1);
        if (piece.equals("bl") || piece.charAt(0) != side || !board[y2][x2].equals("bl")) return false;
        if (far != Math.abs(y2 - y1) || far > 2 || (piece.endsWith("p") && (y2 < y1) != (side == 'r'))) return false;
        if (far == 2) {
            String over = board[(y1 + y2) / 2][(x1 + x2) / 2];
            if (over.equals("bl") || over.charAt(0) == side) return false;
            board[(y1 + y2) / 2][(x1 + x2) / 2] = "bl";
        }
        board[y1][x1] = "bl";
        board[y2][x2] = y2 != (side == 'r' ? 0 : 7) ? piece : side == 'r' ? "rk" : "bk";
        turns[level] = side == 'r' ? 'b' : 'r';
        return true;
    }

    private static long count(char rank) {
        long found = 0;
        for (String[][] board : boards) for (String[] row : board) for (String cell : row) if (cell.charAt(1) == rank) found++;
        return found;
    }
}
