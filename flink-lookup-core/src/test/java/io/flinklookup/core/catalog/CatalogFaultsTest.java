package io.flinklookup.core.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.flinklookup.core.definition.ResourceName;
import io.flinklookup.core.definition.ResourceTable;
import io.flinklookup.core.file.LocalStorage;
import io.flinklookup.core.file.MemoryStorage;
import io.flinklookup.core.file.WritableStorage;
import io.flinklookup.core.json.FieldPath;
import io.flinklookup.core.loaded.TestTable;
import io.flinklookup.core.table.Validity;
import io.flinklookup.core.time.Times;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Writers that race, and writers that die at each of their steps. */
final class CatalogFaultsTest {
  private static final long BUDGET = 1 << 28;
  private static final ResourceTable TABLE =
      ResourceTable.parse("t", "{resource: {name: r, version: latest}, key: k}");

  @TempDir Path folder;

  @Test
  void racingUploadsGetOneNumberEach() throws Exception {
    List<ResourceVersion> versions =
        race(
                8,
                writer ->
                    IntStream.range(0, 5)
                        .mapToObj(i -> upload(open(new LocalStorage()), writer + "-" + i))
                        .toList())
            .stream()
            .flatMap(List::stream)
            .toList();
    assertThat(open(new LocalStorage()).resources().all("r"))
        .containsExactlyInAnyOrderElementsOf(versions)
        .extracting(ResourceVersion::number)
        .isEqualTo(IntStream.rangeClosed(1, 40).boxed().toList());
  }

  @Test
  void ofRacingCreatesOneWinsAndTheOthersLeaveNothing() throws Exception {
    Catalog catalog = open(new LocalStorage());
    upload(catalog, "first");
    assertThat(race(8, writer -> catalog.tables().create(TABLE, BUDGET)))
        .filteredOn(Optional::isPresent)
        .extracting(made -> made.get().index())
        .containsExactly(catalog.tables().get("t").index());
    race(8, writer -> catalog.tables().rebind("t", 1, BUDGET));
    assertThat(catalog.names("indexes")).containsExactly(catalog.tables().get("t").index());
    assertThat(catalog.names("tables/t")).hasSize(9);
  }

  @Test
  void aWriterThatDiesAtAnyStepLeavesAWholeCatalog() throws IOException {
    Set<String> states = new TreeSet<>();
    boolean died = true;
    for (int steps = 0; died; steps++) {
      FileUtils.deleteDirectory(folder.resolve("cat").toFile());
      try {
        Catalog dying = open(new Dying(new AtomicInteger(steps)));
        upload(dying, "first");
        assertThat(dying.tables().create(TABLE, BUDGET)).isPresent();
        upload(dying, "second");
        dying.tables().rebind("t", 2, BUDGET);
        died = false;
      } catch (Death expected) {
        // What it left is checked below.
      }
      Catalog catalog = open(new LocalStorage());
      NavigableSet<Integer> numbers = catalog.resources().numbers("r");
      numbers.forEach(
          number ->
              Binding.of(catalog, new ResourceName("r", number, null), Validity.STATIC).verify());
      states.add(
          numbers
              + " "
              + catalog
                  .tables()
                  .find("t")
                  .map(
                      table ->
                          TestTable.answer(
                              table.bound().load(List.of(FieldPath.of("v")), BUDGET), "a", 0))
                  .orElse("none"));
      assertThat(upload(catalog, "next").number()).isEqualTo(numbers.size() + 1);
    }
    assertThat(states)
        .containsExactlyInAnyOrder(
            "[] none", "[1] none", "[1] first", "[1, 2] first", "[1, 2] second");
  }

  private Catalog open(WritableStorage storage) {
    return Catalog.openOrStart(storage, folder + "/cat");
  }

  private static ResourceVersion upload(Catalog catalog, String value) {
    var source = new MemoryStorage();
    source.put("a.csv", "k,v\na," + value + "\n");
    source.put("b.csv", "k,v\nb," + value + "\n");
    return catalog.resources().upload("r", new Upload(source, source.files()), Times.NONE);
  }

  private static <T> List<T> race(int writers, IntFunction<T> work) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(writers);
    var start = new CyclicBarrier(writers);
    try {
      List<T> results = new ArrayList<>();
      for (Future<T> done :
          threads.invokeAll(
              IntStream.range(0, writers)
                  .<Callable<T>>mapToObj(
                      i ->
                          () -> {
                            start.await();
                            return work.apply(i);
                          })
                  .toList())) {
        results.add(done.get());
      }
      return results;
    } finally {
      threads.shutdown();
    }
  }

  private static final class Death extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** After so many changes to the disk it makes no more, not even to clean up. */
  private record Dying(AtomicInteger steps) implements WritableStorage {
    private static final LocalStorage DISK = new LocalStorage();

    @Override
    public Entry find(String path) throws IOException {
      return DISK.find(path);
    }

    @Override
    public List<Entry> list(String path) throws IOException {
      return DISK.list(path);
    }

    @Override
    public InputStream open(String path, long offset) throws IOException {
      return DISK.open(path, offset);
    }

    @Override
    public OutputStream create(String path) throws IOException {
      step();
      return new FilterOutputStream(DISK.create(path)) {
        private boolean written;

        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
          out.write(bytes, from, length / 2);
          if (!written) {
            step();
          }
          written = true;
          out.write(bytes, from + length / 2, length - length / 2);
        }
      };
    }

    @Override
    public boolean publish(String file, String name) throws IOException {
      step();
      return DISK.publish(file, name);
    }

    @Override
    public void delete(String path) throws IOException {
      step();
      DISK.delete(path);
    }

    private void step() {
      if (steps.getAndDecrement() <= 0) {
        throw new Death();
      }
    }
  }
}
