#include "checks/ir/Module.h"
