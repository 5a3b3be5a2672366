package io.flinklookup.jobs;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.flinklookup.core.key.Key;
import io.flinklookup.core.loaded.LoadedTable;
import io.flinklookup.core.table.Table;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

final class ArchitectureTest {
  private static final JavaClasses SOURCES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("io.flinklookup.core", "io.flinklookup.connector", "io.flinklookup.jobs");

  @Test
  void modulesDependOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("core")
        .definedBy("io.flinklookup.core..")
        .layer("connector")
        .definedBy("io.flinklookup.connector..")
        .layer("jobs")
        .definedBy("io.flinklookup.jobs..")
        .whereLayer("core")
        .mayNotAccessAnyLayer()
        .whereLayer("connector")
        .mayOnlyAccessLayers("core")
        .check(SOURCES);
  }

  @Test
  void theCoreKnowsNoFlink() {
    noClasses()
        .that()
        .resideInAPackage("io.flinklookup.core..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.flink..")
        .check(SOURCES);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("io.flinklookup.(**)").should().beFreeOfCycles().check(SOURCES);
  }

  @Test
  void onlyTheResolverReadsTables() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.flinklookup.core.resolver")
        .should()
        .callMethod(Table.class, "atOrBefore", Key.class, long.class)
        .orShould()
        .callMethod(LoadedTable.class, "atOrBefore", Key.class, long.class)
        .check(SOURCES);
  }

  @Test
  void everyPackageIsNullMarked() {
    assertThat(SOURCES).allMatch(type -> type.getPackage().isAnnotatedWith(NullMarked.class));
  }
}
