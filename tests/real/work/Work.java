import java.math.BigInteger;
import java.util.*;
import java.util.stream.*;

/** Run as source, so the compiler is part of the work. Null checks, safepoints and overflows are signals in a JVM. */
public class Work {
    static int descend(int depth) {
        return descend(depth + 1) + 1;
    }

    public static void main(String[] arguments) throws Exception {
        System.out.println("" + IntStream.range(0, 300000).parallel().mapToObj(Integer::toHexString)
            .collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.counting())));
        long sum = 0;
        for (int i = 0; i < 2000000; i++) {
            try {
                sum += (i % 100000 == 99999 ? null : "text").length() + 7 / (i % 300000);
            } catch (NullPointerException | ArithmeticException expected) {
                sum += 1000;
            }
        }
        try {
            descend(0);
        } catch (StackOverflowError expected) {
            System.gc();
            System.out.println(sum + " " + BigInteger.valueOf(7).pow(20000).toString().hashCode());
        }
        System.out.println(new String(new ProcessBuilder("echo", "child").start().getInputStream().readAllBytes()));
    }
}
