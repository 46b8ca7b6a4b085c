// Runs before each test file. Like a command, a test seldom runs any code for long.
import { delayOptimization } from "../jit.ts";

delayOptimization();
