package dev.taintd.eviction;

import org.springframework.data.jpa.repository.JpaRepository;

interface RateLimitRepository extends JpaRepository<RateLimitEntity, String> {}
