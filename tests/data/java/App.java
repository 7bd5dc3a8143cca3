// Computes and allocates on two threads, one of which has to wait for the other's lock.
public class App {
	static String kept;

	static synchronized void spin() {
		for (long end = System.nanoTime() + 400_000_000L; System.nanoTime() < end;)
			for (int i = 0; i < 10_000; i++)
				kept = Integer.toString(i);
	}

	public static void main(String[] arguments) {
		new Thread(() -> spin()).start();
		spin();
	}
}
