package dev.loopless.front.value;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Orders the making of slots and arrays against the starts of branches and calls. Only the order of
 * ticks matters.
 */
public final class Clock {
  private static final AtomicLong TICKS = new AtomicLong();

  private Clock() {}

  public static long tick() {
    return TICKS.incrementAndGet();
  }
}
