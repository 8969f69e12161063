#pragma once

// The whole library. The headers beside this one can also be included singly.

#include "hullsvm/certificate.hpp"
#include "hullsvm/error.hpp"
#include "hullsvm/figure.hpp"
#include "hullsvm/files.hpp"
#include "hullsvm/generate.hpp"
#include "hullsvm/names.hpp"
#include "hullsvm/report.hpp"
#include "hullsvm/train.hpp"
#include "hullsvm/trial.hpp"
#include "hullsvm/tune.hpp"
#include "hullsvm/violators.hpp"
