#include "tool/driver/EditableTrees.h"
#include "Samples.h"

namespace mpilint::report {
namespace {

class EditableTreesTest : public InFolder {
protected:
  /// The user is in \p Folder, and the one unit is project/src/a.c.
  void run(StringRef Folder, StringRef Database, StringRef Directory,
           std::vector<std::string> Named = {}) {
    Project Sources;
    Sources.Groups = {{Database.empty() ? "" : path(Database) + "/compile_commands.json",
                       {{.File = put("project/src/a.c", ""), .Directory = path(Directory)}}}};
    Trees = editableTrees({.WorkingDir = path(Folder), .Paths = std::move(Named)}, Sources);
  }
  bool mayEdit(StringRef Name) const {
    return llvm::any_of(Trees, [&](StringRef Tree) { return holds(Tree, path(Name)); });
  }

  std::vector<std::string> Trees;
};

TEST_F(EditableTreesTest, DatabaseVouchesForItsProjectFromAnywhere) {
  for (auto [Database, Directory] : {std::pair{"project/build", "project/build/src"},
                                     {"project/build", "project"},
                                     {"project", "project/src"}}) {
    run("elsewhere", Database, Directory);
    EXPECT_TRUE(mayEdit("project/include/a.h")) << Database << " " << Directory;
    EXPECT_FALSE(mayEdit("vendor/v.h")) << Database << " " << Directory;
  }
}

TEST_F(EditableTreesTest, DistantBuildFolderVouchesForTheSourcesCheckout) {
  run("scratch/build", "scratch/build", "scratch/build");
  EXPECT_TRUE(mayEdit("project/src/a.c"));
  EXPECT_FALSE(mayEdit("project/include/a.h"));
  put("project/.git/HEAD", "");
  run("scratch/build", "scratch/build", "scratch/build");
  EXPECT_TRUE(mayEdit("project/include/a.h"));
}

TEST_F(EditableTreesTest, CopiedDatabaseVouchesForNothing) {
  put(".git/HEAD", "");
  run("copy", "copy/build", "project/build");
  EXPECT_FALSE(mayEdit("project/src/a.c"));
  put("project/backup/src/a.c", "");
  run("project/backup", "project/backup", "project");
  EXPECT_FALSE(mayEdit("project/src/a.c"));
  EXPECT_TRUE(mayEdit("project/backup/src/a.c"));
}

TEST_F(EditableTreesTest, NamedFileOpensItsFolder) {
  run("elsewhere", "", "elsewhere", {"../project/src/a.c"});
  EXPECT_TRUE(mayEdit("project/src/a.h"));
  EXPECT_FALSE(mayEdit("project/include/a.h"));
}

} // namespace
} // namespace mpilint::report
