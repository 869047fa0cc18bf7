//===- Retired.h - The names that the standard has deprecated or removed --===//
#pragma once

#include "llvm/ADT/StringRef.h"

namespace mpilint {

struct Retired {
  llvm::StringLiteral Name, Replacement;
  llvm::StringLiteral Fate;
  bool IsRenaming = false; ///< The replacement takes the same arguments in C.
  /// A function that only headers of the deprecating version have; earlier ones give no choice.
  llvm::StringLiteral Since = "";
};

inline constexpr llvm::StringLiteral Removed = "was removed in MPI 3.0",
                                     Since2 = "is deprecated since MPI 2.0",
                                     Since22 = "is deprecated since MPI 2.2",
                                     Since4 = "is deprecated since MPI 4.0",
                                     Since41 = "is deprecated since MPI 4.1";
inline constexpr Retired RetiredNames[] = {
    {"MPI_Address", "MPI_Get_address", Removed, true},
    {"MPI_Errhandler_create", "MPI_Comm_create_errhandler", Removed, true},
    {"MPI_Errhandler_get", "MPI_Comm_get_errhandler", Removed, true},
    {"MPI_Errhandler_set", "MPI_Comm_set_errhandler", Removed, true},
    {"MPI_Type_hindexed", "MPI_Type_create_hindexed", Removed, true},
    {"MPI_Type_hvector", "MPI_Type_create_hvector", Removed, true},
    {"MPI_Type_struct", "MPI_Type_create_struct", Removed, true},
    {"MPI_Type_extent", "MPI_Type_get_extent", Removed},
    {"MPI_Type_lb", "MPI_Type_get_extent", Removed},
    {"MPI_Type_ub", "MPI_Type_get_extent", Removed},
    {"MPI_LB", "MPI_Type_create_resized", Removed},
    {"MPI_UB", "MPI_Type_create_resized", Removed},
    {"MPI_COMBINER_HINDEXED_INTEGER", "", Removed},
    {"MPI_COMBINER_HVECTOR_INTEGER", "", Removed},
    {"MPI_COMBINER_STRUCT_INTEGER", "", Removed},
    {"MPI_Handler_function", "", Removed},
    {"MPI_Comm_errhandler_fn", "", Since22},
    {"MPI_File_errhandler_fn", "", Since22},
    {"MPI_Win_errhandler_fn", "", Since22},
    {"MPI_Copy_function", "", Since2},
    {"MPI_Delete_function", "", Since2},
    {"MPI_DUP_FN", "", Since2},
    {"MPI_NULL_COPY_FN", "", Since2},
    {"MPI_NULL_DELETE_FN", "", Since2},
    {"MPI_Attr_delete", "MPI_Comm_delete_attr", Since2, true},
    {"MPI_Attr_get", "MPI_Comm_get_attr", Since2, true},
    {"MPI_Attr_put", "MPI_Comm_set_attr", Since2, true},
    {"MPI_Keyval_create", "MPI_Comm_create_keyval", Since2, true},
    {"MPI_Keyval_free", "MPI_Comm_free_keyval", Since2, true},
    {"MPI_Info_get", "MPI_Info_get_string", Since4, false, "MPI_Info_get_string"},
    {"MPI_Info_get_valuelen", "MPI_Info_get_string", Since4, false, "MPI_Info_get_string"},
    {"MPI_Get_elements_x", "MPI_Get_elements_c", Since41, true, "MPI_Buffer_flush"},
    {"MPI_Status_set_elements_x", "MPI_Status_set_elements_c", Since41, true, "MPI_Buffer_flush"},
    {"MPI_Type_get_extent_x", "MPI_Type_get_extent_c", Since41, true, "MPI_Buffer_flush"},
    {"MPI_Type_get_true_extent_x", "MPI_Type_get_true_extent_c", Since41, true, "MPI_Buffer_flush"},
    {"MPI_Type_size_x", "MPI_Type_size_c", Since41, true, "MPI_Buffer_flush"},
    {"MPI_HOST", "", Since41, false, "MPI_Buffer_flush"}};

} // namespace mpilint
