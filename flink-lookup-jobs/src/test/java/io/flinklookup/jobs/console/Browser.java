package io.flinklookup.jobs.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.jobs.Machine;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Headless Chromium, from the PATH. Each action waits until the page allows it. */
final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final ChromeDriver driver;

  /** The test is skipped where Chromium is not installed, except in CI. */
  Browser(Path downloads) {
    Machine.assume(
        find("chromium").isPresent() && find("chromedriver").isPresent(),
        "Chromium is not installed; on Debian, `apt-get install chromium chromium-driver`");
    var options =
        new ChromeOptions()
            .setBinary(find("chromium").orElseThrow())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--window-size=1320,1060");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setExperimentalOption(
        "prefs", Map.of("download.default_directory", downloads.toString()));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(find("chromedriver").orElseThrow())
                .build(),
            options);
  }

  void open(String address) {
    driver.get(address);
  }

  void click(String selector) {
    eventually(() -> element(selector).click());
  }

  void press(String label) {
    eventually(
        () ->
            driver
                .findElement(By.xpath("//*[(self::a or self::button) and .='" + label + "']"))
                .click());
  }

  void type(String selector, CharSequence... keys) {
    eventually(
        () -> {
          element(selector).clear();
          element(selector).sendKeys(keys);
        });
  }

  void choose(String selector, String value) {
    click(selector + " option[value='" + value + "']");
  }

  void expect(String selector, String... texts) {
    eventually(() -> assertThat(element(selector).getText()).contains(texts));
  }

  WebElement element(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  Object evaluate(String script) {
    return driver.executeScript("return " + script);
  }

  /** Leaves a picture in the build's folder. */
  void photograph(String name) throws IOException {
    Files.write(
        Files.createDirectories(Path.of("target/screenshots")).resolve(name + ".png"),
        driver.getScreenshotAs(OutputType.BYTES));
  }

  static void eventually(Runnable step) {
    for (Instant deadline = Instant.now().plus(PATIENCE); ; LockSupport.parkNanos(50_000_000)) {
      try {
        step.run();
        return;
      } catch (WebDriverException | AssertionError e) {
        if (Instant.now().isAfter(deadline)) {
          throw e;
        }
      }
    }
  }

  @Override
  public void close() {
    driver.quit();
  }

  private static Optional<File> find(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst();
  }
}
