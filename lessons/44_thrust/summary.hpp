#pragma once

// What is known of some readings, all from one weather station.
struct Summary {
    int station;
    int count;
    float low;
    float high;
    double sum;
};
